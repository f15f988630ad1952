// What a server adds to the page: live updates, SPARQL, saving a view as a page, uploads and corrections.

import "fourw/served/correct/main.js";
import "fourw/served/live.js";
import { wider } from "fourw/found.js";
import { parts } from "fourw/page.js";
import { offer, published } from "fourw/save.js";
import { drawQuery } from "fourw/served/query.js";
import { searchPosts } from "fourw/served/search.js";
import { postJson, request, served } from "fourw/served/server.js";
import { allowUploads } from "fourw/served/upload.js";
import { iso, zone } from "fourw/time.js";

const asPage = (evidence) => async (view) => {
  const [since, until] = [view.since, view.until].map((time) => (Number.isNaN(time) ? null : iso(time)));
  const moments = view.moments.map((moment) => moment.iri);
  return (await postJson("explorer/page", { moments, since, until, evidence, timezone: zone() })).blob();
};

published.fetch = async () => (await (await request(`${served.published}explorer/data`)).json()).data;
offer("Page", { HTML: asPage(true) });
offer("Page without posts", { HTML: asPage(false) });
parts.push(drawQuery);
if (served.published) wider.search = searchPosts; // Only a private server has the posts.
if (served.writeKey) allowUploads();
await import("fourw/main.js"); // Last, so that the page is first drawn with all of its parts.

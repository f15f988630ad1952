// What a server adds to the page: live updates, SPARQL, saving a view as a page, uploads and corrections.

import "fourw/main.js";
import "fourw/served/correct/main.js";
import "fourw/served/live.js";
import { parts } from "fourw/page.js";
import { offer, published } from "fourw/save.js";
import { drawQuery } from "fourw/served/query.js";
import { postJson, request, served } from "fourw/served/server.js";
import { allowUploads } from "fourw/served/upload.js";
import { iso } from "fourw/time.js";

const asPage = (evidence) => async (view) => {
  const [since, until] = [view.since, view.until].map((time) => (Number.isNaN(time) ? null : iso(time)));
  const moments = view.moments.map((moment) => moment.iri);
  return (await postJson("explorer/page", { moments, since, until, evidence })).blob();
};

published.fetch = async () => (await (await request(`${served.published}explorer/data`)).json()).data;
offer("Page", { HTML: asPage(true) });
offer("Page without posts", { HTML: asPage(false) });
parts.push(drawQuery);
drawQuery();
if (served.writeKey) allowUploads();

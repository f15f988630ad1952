"""Reading a corrected archive."""

from click.testing import CliRunner

from fourw.cli import main
from fourw_kg.archive import Folder


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def story(folder, name):
    return next(one for one in Folder(folder.path).stories() if one.name == name)


def headlines(folder, name):
    return [moment.headline for moment in story(folder, name).moments]


def people(folder, name):
    return {who.name: who for who in story(folder, name).participants}


def rebuild(folder, built):
    folder.write(built, folder.posts(built.name).collect(), {})

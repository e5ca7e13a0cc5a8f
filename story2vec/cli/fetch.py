from story2vec.cli.output import JsonFlag, print_json, print_table
from story2vec.errors import Story2VecError


def fetch(
    name: str | None = None, *, metadata: bool = False, mirror: str | None = None, json: JsonFlag = False
) -> None:
    """Download a public corpus or rating set and print its path, or list them all.

    A dataset is downloaded once, into your cache, so the command can stand for its path:
    `story2vec train "$(story2vec fetch imsdb)" --metadata "$(story2vec fetch imsdb --metadata)" --out films`

    Parameters
    ----------
    name
        The dataset. Without it, the datasets are listed with their terms and credit.
    metadata
        Print the path of the corpus's table of titles, years and genres instead.
    mirror
        A base URL that serves GitHub's paths. STORY2VEC_MIRROR sets it too.
    """
    from story2vec import datasets

    if name is not None:
        path = (datasets.fetch_metadata if metadata else datasets.fetch)(name, mirror=mirror)
        (print_json if json else print)(str(path))
        return
    if metadata:
        raise Story2VecError("--metadata needs a dataset's name, as in: story2vec fetch imsdb --metadata")
    header = ["name", "summary", "terms", "credit", "fetched"]
    rows = [[each.name, each.summary, each.terms, each.credit, datasets.is_fetched(each)] for each in datasets.DATASETS]
    if json:
        print_json([dict(zip(header, row, strict=True)) for row in rows])
    else:
        print_table(header, [[*row[:-1], "yes" if row[-1] else "no"] for row in rows])

from story2vec import datasets
from story2vec.cli.output import JsonFlag, print_json
from story2vec.errors import Story2VecError


def fetch(
    name: str | None = None, *, metadata: bool = False, mirror: str | None = None, json: JsonFlag = False
) -> None:
    """Download a public corpus or rating set and print its path, or list them all.

    A dataset is downloaded once, into your cache, so the command can stand for its path:
    `story2vec train "$(story2vec fetch imsdb)" --metadata "$(story2vec fetch imsdb --metadata)" --out films`

    Args:
        name: The dataset. Without it, the datasets are listed with their terms and credit.
        metadata: Print the path of the corpus's table of titles, years and genres instead.
        mirror: A base URL that serves GitHub's paths. STORY2VEC_MIRROR sets it too.
    """
    if name is not None:
        path = (datasets.fetch_metadata if metadata else datasets.fetch)(name, mirror=mirror)
        (print_json if json else print)(str(path))
        return
    if metadata:
        raise Story2VecError("--metadata needs a dataset's name, as in: story2vec fetch imsdb --metadata")
    listed = [(dataset, datasets.is_fetched(dataset)) for dataset in datasets.DATASETS]
    if json:
        fields = ("name", "summary", "credit", "terms")
        print_json([{key: getattr(dataset, key) for key in fields} | {"fetched": held} for dataset, held in listed])
    else:
        print("\n\n".join(f"{dataset}\n  In your cache" if held else str(dataset) for dataset, held in listed))

"""The way in: a document's bytes to its content. The reader knows no tracked benchmark."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing

from orbench_etl.documents.errors import UnreadableError
from orbench_etl.documents.model import Block, Document, Paragraph, Picture, Table, plain_text
from orbench_etl.documents.ocr.scans import scan_cause
from orbench_etl.documents.opening import open_document
from orbench_etl.domain import warnings
from orbench_etl.domain.benchmarks import Benchmark
from orbench_etl.domain.documents import Notice
from orbench_etl.domain.exhibits import Content, Exhibit, PictureNote
from orbench_etl.extract import pages
from orbench_etl.extract.context import DocumentContext
from orbench_etl.extract.mentions import headline
from orbench_etl.extract.naming import namer_for
from orbench_etl.extract.prose import sentences

MAX_NEAR_CHARACTERS = 600


def read_content(data: bytes, *, ocr: bool = False, only: Sequence[Benchmark] = ()) -> Content:
    """With `only`, the pages that cannot concern those benchmarks are passed over. Their claims stay the same."""
    try:
        with closing(open_document(data, ocr=ocr)) as document:
            return read_document(document, ocr=ocr, only=only)
    except UnreadableError as error:
        return Content(cause=str(error))


def read_document(document: Document, *, ocr: bool = False, only: Sequence[Benchmark] = ()) -> Content:
    source = DocumentContext(document)
    wanted = pages.pages_about(source, [namer_for(each) for each in only]) if only else range(len(source.texts))
    laid_out = set(pages.pages_with_numbers(source, wanted, ocr=ocr))
    exhibits: list[Exhibit] = []
    pictures: list[PictureNote] = []
    tabled: dict[str, set[str]] = defaultdict(set)
    for index in wanted:
        if index in laid_out:
            exhibits += _exhibits(source, index, tabled)
            pictures += _pictures(source.blocks(index), source.page(index))
        elif document.has_picture(index):
            pictures.append(PictureNote(source.page(index)))
    damaged = [Notice(warnings.PAGE_NOT_READ, source.page(index)) for index in sorted(source.damaged_pages)]
    return Content(
        texts=tuple(source.texts),
        paged=source.paged,
        exhibits=tuple(exhibits),
        headings=source.headings,
        pictures=tuple(pictures),
        notices=(*damaged, *filter(None, [headline.picture_notice(document)])),
        cause=scan_cause(document, ocr=ocr),
    )


def _exhibits(source: DocumentContext, index: int, tabled: dict[str, set[str]]) -> list[Exhibit]:
    """Tables come first, since they teach the names by which sentences call the models.

    `tabled` gathers the models that tables have given for each benchmark. A passage learns only from those of the
    benchmarks that it names, so that it reads the same whichever other pages were passed over.
    """
    # Imported here, since most documents have no page about the one benchmark that a run asks for.
    from orbench_etl.extract.prose.exhibit import passage_exhibit
    from orbench_etl.extract.tables.exhibit import table_exhibit

    blocks = list(enumerate(source.blocks(index)))
    found = [x for at, block in blocks if isinstance(block, Table) and (x := table_exhibit(source, index, at, block))]
    for result in (result for each in found for result in each.results):
        tabled[result.benchmark_label].add(result.model_label)
    for at, block in blocks:
        if isinstance(block, Paragraph) and sentences.SCORE.search(text := block.text.string):
            known = {model for name, models in tabled.items() if name in text for model in models}
            found += filter(
                None, [passage_exhibit(source, index, at, block, sorted(known | {source.subject or ""} - {""}))]
            )
    return found


def _pictures(blocks: Sequence[Block], page: int | None) -> Iterator[PictureNote]:
    for at, block in enumerate(blocks):
        if isinstance(block, Picture):
            near = (plain_text(each)[:MAX_NEAR_CHARACTERS] for each in blocks[max(at - 2, 0) : at + 2])
            yield PictureNote(page, block.description, "\n".join(near), block.refusal)

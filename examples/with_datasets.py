"""Add the dates to a Hugging Face dataset. Its first page is undated, and the types hold all the same."""

from pathlib import Path

from datasets import Dataset

from trafilatura_dates.tables import date_batch

pages = [(Path(__file__).parent / "pages" / name).read_text("utf-8") for name in ("contact.html", "bridge.html")]
dataset = Dataset.from_dict({"html": pages})
dataset = dataset.map(lambda batch: date_batch(batch["html"]).to_pydict(), batched=True, batch_size=1)
print(list(dataset["published_on"]))

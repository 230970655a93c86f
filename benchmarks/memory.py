"""Peak memory over 50,000 different pages, with no reset_caches(). Usage: python -m benchmarks.memory"""

import resource

from trafilatura_dates import find_dates
from training import synthetic

if __name__ == "__main__":
    for seed in range(1, 50_001):
        page = synthetic.page(seed)
        # Class names that never repeat, as build tools make them, keep the caches turning over.
        find_dates(page.html.replace(b'class="', b'class="css-%x ' % seed), url=page.url)
        if seed % 10_000 == 0:
            print(f"{seed} pages: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB", flush=True)

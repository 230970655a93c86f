"""Crawl one site and date its pages, with Scrapy.

Usage: scrapy runspider with_scrapy.py -a start=https://example.org/ -O dates.csv
"""

from urllib.parse import urlsplit

import scrapy
from scrapy.http import HtmlResponse
from scrapy.linkextractors import LinkExtractor

from trafilatura_dates.integrations.scrapy import date_response


class DatesSpider(scrapy.Spider):
    name = "dates"
    custom_settings = {"ROBOTSTXT_OBEY": True}  # noqa: RUF012

    def __init__(self, start, **arguments):
        super().__init__(start_urls=[start], **arguments)
        self.links = LinkExtractor(allow_domains=urlsplit(start).netloc)

    def parse(self, response):
        yield date_response(response)
        if isinstance(response, HtmlResponse):
            yield from response.follow_all(self.links.extract_links(response))

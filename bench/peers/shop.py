"""The shop recipe in Scrapy. Usage: shop.py URL OUTPUT.jsonl"""
import json
import sys

from scrapy import Spider
from scrapy.crawler import CrawlerProcess


class Shop(Spider):
    name = "shop"
    start_urls = [sys.argv[1]]

    def parse(self, response):
        yield from response.follow_all(css="a.next")
        for item in response.css("div.item"):
            price = float(item.css(".price::text").get().split()[0].replace(",", "."))
            row = {"title": item.css("h3 ::text").get(), "Price": price}
            yield response.follow(item.css("h3 a::attr(href)").get(), self.card, cb_kwargs={"row": row})

    def card(self, response, row):
        row["Maker"] = response.css("dd.maker::text").get()
        row["text"] = "".join(response.css(".description ::text").getall())
        output.write(json.dumps(row) + "\n")


with open(sys.argv[2], "w") as output:
    process = CrawlerProcess({"CONCURRENT_REQUESTS_PER_DOMAIN": 16, "LOG_LEVEL": "ERROR", "TELNETCONSOLE_ENABLED": False})
    process.crawl(Shop)
    process.start()

from shutil import which

import pytest
from playwright.sync_api import sync_playwright

from slotsmith import html_report

HOSTILE = '</script><img src=x onerror="document.title=1"><!-- 🍕 "the data"'
FIRST = [
    ("name[Juniper], food[Thai]", "🍕 Juniper serves Thai food."),
    ("name[Larkspur], area[riverside]", "Larkspur has a beer garden and live jazz."),
    (f"name[Tidewater], food[Thai], near[{HOSTILE}]", f"Tidewater is French, near {HOSTILE}"),
]
SECOND = [("name[Juniper], food[Thai]", "Juniper is a Thai pub.")] * 250


def test_unexplained_words(e2e):
    assert [words.text for words in e2e.align(*FIRST[1], unexplained=True).unexplained] == ["beer garden", "live jazz"]
    assert e2e.align(*FIRST[0], unexplained=True).unexplained == []


@pytest.fixture(scope="module")
def browser():
    if not (program := which("chromium") or which("chromium-browser") or which("google-chrome")):
        pytest.skip("needs Chromium")
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser, write):
    file = write(html_report({"<b>first": FIRST, "second": SECOND}).encode(), "report.html")
    page, events = browser.new_page(), []
    page.on("pageerror", lambda error: events.append(error))
    page.on("request", lambda request: events.append(request.url))
    page.goto(file.as_uri())
    yield page
    assert events == [file.as_uri()]


def texts(page):
    return page.locator(".text").all_text_contents()


def test_users_text_stays_text(page):
    assert texts(page)[:3] == [text for _, text in FIRST]
    assert page.locator("#summary td").first.text_content() == "<b>first"
    assert (page.title(), page.locator("img").count()) == ("slotsmith report", 0)


def test_spans_show_their_rule_on_hover(page):
    span = page.locator(".text mark.fault").first
    assert span.text_content() == "French"
    span.hover()
    assert "rule food/cuisine" in span.evaluate("node => getComputedStyle(node, '::after').content")


def test_filters(page):
    page.select_option("[name=kind]", "error")
    assert page.text_content("#count") == "252 of 253 rows."
    page.select_option("[name=system]", label="<b>first")
    assert texts(page) == [FIRST[1][1], FIRST[2][1]]
    page.locator("#chart .slot", has_text="food").click()
    assert texts(page) == [FIRST[2][1]]
    page.select_option("[name=kind]", "missing")
    assert texts(page) == []


def test_search_sorting_and_pages(page):
    page.select_option("[name=sort]", "unexplained")
    assert page.locator("#rows li").first.locator("u").all_text_contents() == ["beer garden", "live jazz"]
    page.click("#next")
    page.click("#next")
    assert (len(texts(page)), page.text_content("#page")) == (53, "Page 3 of 3")
    page.fill("[name=search]", "LIVE jazz")
    assert texts(page) == [FIRST[1][1]]


def test_a_notebook_shows_highlights_and_users_text_as_text(browser, e2e):
    from IPython.core.formatters import DisplayFormatter

    mr, text = FIRST[2]
    shown, _ = DisplayFormatter().format(e2e.align(mr, f"{text} It is no pub.", unexplained=True))
    page = browser.new_page()
    page.set_content(shown["text/html"])
    assert page.locator("img, script").count() == 0
    assert page.locator("mark small").all_inner_texts()[:2] == ["name", "food"]
    assert page.locator("mark s").all_inner_texts() == ["pub"]
    page.evaluate("document.querySelectorAll('small').forEach(label => label.remove())")
    assert page.locator("div > div").all_text_contents()[:2] == [mr, f"{text} It is no pub."]
    assert "wrong food[Thai] said as French" in page.inner_text("body")

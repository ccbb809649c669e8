"""The report's search field."""

KEYWORDS = [
    "Smoked Ham", "hamburger", "shampoo", "ham hock", "hock of ham", "Straße", "Café crème",
    "バック", "トートバッグ", "ﾊﾞｯｸﾞ", "新型iphone", "12oz can", "112 cans", "c++ (book)",
    "men’s bike", "Smørrebrød", "мой", "мои", "서울 맛집", "12\" pizza", "e-bike", "ΟΔΟΣ",
]  # fmt: skip
FOUND = {
    "ham": ["Smoked Ham", "hamburger", "ham hock", "hock of ham"],
    '"ham"': ["Smoked Ham", "ham hock", "hock of ham"],
    "hock HAM": ["ham hock", "hock of ham"],
    "“ham hock”": ["ham hock"],
    '"ham ho': ["ham hock"],
    "ampoo": [],
    "strasse": ["Straße"],
    "STRAẞE": ["Straße"],
    "cafe creme": ["Café crème"],
    "バック": ["バック"],
    "バッグ": ["トートバッグ", "ﾊﾞｯｸﾞ"],
    "iphone": ["新型iphone"],
    "oz": ["12oz can"],
    "12": ["12oz can", '12" pizza'],
    '12"': ['12" pizza'],
    "c++ (": ["c++ (book)"],
    "men's": ["men’s bike"],
    '"e bike"': ["e-bike"],
    "smorrebrod": ["Smørrebrød"],
    "мой": ["мой"],
    "맛": ["서울 맛집"],
    "οδός": ["ΟΔΟΣ"],
    ".*": [],
    "\\ [": [],
}


def test_words_are_found_by_their_start_in_any_script(show, made_up):
    report = show(made_up(KEYWORDS, [0] * len(KEYWORDS), ["things"]))
    for query, found in FOUND.items():
        report.page.fill("#search", query)
        assert report.texts("td.text") == found, query
        assert len(report.texts("td.text:has(mark)")) == len(found), query
    for query, marked in {"strass": ["Straß"], "CREM caf": ["Caf", "crèm"]}.items():
        report.page.fill("#search", query)
        assert report.texts("td mark") == marked


def test_matches_by_name_are_counted_apart(show, made_up):
    keywords = ["ham salad", "coleslaw", "prosciutto", "serrano", "shampoo"]
    report = show(made_up(keywords, [0, 0, 1, 1, 2], ["salads", "hams", "hair"], [1, 2, 4, 8, 16]))
    report.page.fill("#search", "ham")
    assert report.texts("#status") == [
        "1 keyword found, volume 1; 2 more by the name of their category"
    ]
    assert report.outline() == [("salads", "1 of 2", "1"), ("hams", "2", "12")]
    assert [row["keyword"] for row in report.rows("#download-found")] == ["ham salad"]
    assert [row["keyword"] for row in report.rows()] == keywords

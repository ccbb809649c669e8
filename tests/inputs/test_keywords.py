"""Exports as tools and people write them. Every row and number is invented."""
# ruff: noqa: E501

import json
from pathlib import Path

import pytest

from kwcat import KwcatError, read_keywords

SAMPLES = Path(__file__).parent / "samples"


@pytest.mark.parametrize("answer", sorted(SAMPLES.glob("*.expected.json")), ids=lambda p: p.name)
def test_samples(answer):
    expected = json.loads(answer.read_bytes())
    (path,) = set(SAMPLES.glob(answer.name.replace("expected.json", "*"))) - {answer}
    table = read_keywords(path, split=expected["args"][1] if expected["args"] else None)
    for field in ("keywords", "column", "weight_column", "weights"):
        assert getattr(table, field) == expected[field]


# Each holds "red tent" with a volume of 1200, then "tent pegs" with 30.
EXPORTS = {
    "google ads": "Search terms report\nAll time\n"
    "Search term,Match type,Added/Excluded,Campaign,Keyword,Clicks,Impr.,CTR,Impr. (Top) %\n"
    'red tent,Broad match,None,Camp,tents,5,"1,200",0.4%,9%\ntent pegs,Exact,None,Camp,pegs,1,30,3%, --\n'
    'Total: Search terms, --, --, --, --,6,"1,230",1%,9%\nTotal: Account, --, --, --, --,9,"4,000",1%,9%\n',
    "google ads keywords": "Keyword report\nAll time\nKeyword status,Keyword,Match type,Impr.\n"
    'Enabled,red tent,Broad,"1,200"\nPaused,tent pegs,Exact,30\n'
    'Total: Keywords, --, --,"1,230"\nTotal: Account, --, --,"9,000"\n',
    "microsoft ads": '"Report Name: Search term"\n"Report Time: 1/1/2026,1/31/2026"\n"Rows: 2"\n\n'
    '"Account name","Keyword","Keyword ID","Search query","Impressions","Clicks"\n'
    '"Shop","tents","71","red tent","1200","5"\n"Shop","tents","71","tent pegs","30","1"\n'
    '"Total","-","-","-","1230","6"\n\n"©2026 Example Corporation. All rights reserved. "\n',
    "amazon ads": "Start Date,Targeting,Match Type,Customer Search Term,Impressions,Clicks,Spend\n"
    '"Jan 01, 2026",tents,BROAD,red tent,1200,4,$1.20\n"Jan 01, 2026",*,-,tent pegs,30,1,$0.20\n',
    "amazon analytics": 'Reporting Range=["Weekly"],Select week=["Week 2"]\n'
    "Search Query,Search Query Score,Search Query Volume,Impressions: Total Count,Clicks: Rate %\n"
    "red tent,1,1200,9000,4.5\ntent pegs,2,30,400,3.1\n",
    "ga4": "# ----------------\n# Site search, all users\n# Start date: 20260101\n# ----------------\n\n"
    "Search term,Event count,Total users\n,1230,900,Grand total\nred tent,1200,880\ntent pegs,30,20\n",
    "ga4 with several tables": "# ----\n# Queries\n# ----\n#\n# All Users\nNth day,Clicks\n"
    + "".join(f"{day:04},7\n" for day in range(90))
    + "\n# All Users\n# Start date: 20260101\n"
    "Organic Google Search query,Organic Google Search clicks,Organic Google Search impressions\n"
    "red tent,9,1200\ntent pegs,1,30\n\n# All Users\nCountry,Clicks\nPeru,4\n",
    "old analytics": "# ----\n# Search Terms\n# ----\n\nSearch Term,Total Unique Searches,% Search Exits\n"
    'red tent,"1,200",4.00%\ntent pegs,30,1.00%\n,"1,230",3.00%\n\n'
    "Day Index,Total Unique Searches\n1/1/26,600\n1/2/26,630\n",
    "bing": '"Keyword","Impressions","Clicks","CTR","Avg. Position"\n'
    '"red tent","1.2K","4","1%","3.1"\n"tent pegs","30","1","3%","2"\n',
    "moz": "Keyword,Min Monthly Volume,Max Monthly Volume,Specific Monthly Volume,Difficulty\n"
    "red tent,851,1700,1200,30\ntent pegs,11,50,30,12\n",
    "compared periods": "Top queries,Last 28 days Clicks,Previous 28 days Clicks,"
    "Last 28 days Impressions,Previous 28 days Impressions\nred tent,1,2,1200,7\ntent pegs,3,4,30,8\n",
    "shop search": "query_id,original_query,total_searches\n7,red tent,1200\n8,tent pegs,30\n",
    "etsy": "Search terms,Etsy,\"Google, etc.\",Total visits\nred tent,1000,200,1200\ntent pegs,30,0,30\n",
    "site search": "searchTerm,numResults,searchCount\nred tent,4,1200\ntent pegs,0,30\n",
    "suggestions for a seed": "Modifier,Suggestion,Keyword,Search Volume\nred,red tent,tent,1200\n"
    "pegs,tent pegs,tent,30\n",
    "bid keyword": "Search keyword,Search term,Impr.\ntents,red tent,1200\npegs,tent pegs,30\n",
    "french": "Mot-clé;Volume de recherche;CPC\nred tent;1\u202f200;0,45\ntent pegs;30;1,2\nTotal : compte;1 230;\n",
    "german console": "Häufigste Suchanfragen,Klicks,Impressionen,CTR\nred tent,4,1200,1%\ntent pegs,1,30,3%\n",
    "german ads": "Bericht\nSuchbegriff\tKeyword\tImpr.\tKosten\nred tent\ttents\t1.200\t4,50\n"
    "tent pegs\ttents\t30\t0,20\nGesamt: Konto\t--\t9.000\t8,00\n",
    "japanese": "上位のクエリ,クリック数,表示回数\nred tent,4,1200\ntent pegs,1,30\n",
    "russian": "Запрос;Клики;Показы\nred tent;4;1 200\ntent pegs;1;30\nИтого;5;1 230\n",
    "swiss": "Keyword;Volumen\nred tent;1'200\ntent pegs;30\n",
    "no header": "red tent,1200\ntent pegs,30\n",
    "no header, with tabs": "red tent\t1,200\ntent pegs\t30\n",
    "settings above": "Keyword:,tents\nCountry,US\n\nKeyword,Volume\nred tent,1200\ntent pegs,30\n",
    "title that is a column name": "Keywords\n\nKeyword,Volume\nred tent,1200\ntent pegs,30\n",
    "group names above": ",Demand,,Cost\nKeyword,Volume,Trend,CPC\nred tent,1200,1,2\ntent pegs,30,1,2\n",
    "years": "Keyword,2024,2025,Volume\nred tent,1,2,1200\ntent pegs,3,4,30\n",
    "total first": "Keyword,Volume\nGrand Total,1230\nred tent,1200\ntent pegs,30\n",
    "total without figures": "Keyword,Volume\nred tent,1200\ntent pegs,30\nTOTAL:,\n",
    "trends": "query,search interest,increase percent\nred tent,1200,40%\ntent pegs,30,Breakout\n",
    "compared dates": "Top queries,2/1/26 - 2/28/26 Impressions,1/1/26 - 1/31/26 Impressions\n"
    "red tent,1200,7\ntent pegs,30,8\n",
    "japanese ads": "検索語句,表示回数\nred tent,1200\ntent pegs,30\n合計: アカウント,9000\n合計: 検索,8000\n",
    "subtotals": "Keyword,Volume\nred tent,1200\nSubtotal,1200\n\n"
    "tent pegs,30\nSubtotal,30\nGrand Total,1230\n",
    "repeated header": "Keyword,Volume\nred tent,1200\nKeyword,Volume\ntent pegs,30\n",
    "trailing commas": "Keyword,Volume\nred tent,1200,\ntent pegs,30,\n",
    "spaced": "Keyword, Volume\nred tent, 1200\ntent pegs, 30\n",
    "markdown": "# Plan\n\n| Keyword | Volume |\n|:--|--:|\n| red tent | 1,200 |\n| tent pegs | 30 |\n\nFigures are monthly.\n",
    "fenced": "```csv\nKeyword,Volume\nred tent,1200\ntent pegs,30\n```\n",
    "json in an envelope": '{"status": "ok", "data": {"rows": [{"query": "red tent", "stats": '
    '{"volume": 1200}}, {"query": "tent pegs", "stats": {"volume": 30}}]}}',
    "json counts": '{"red tent": 1200, "tent pegs": 30}',
    "json columns": '{"keyword": ["red tent", "tent pegs"], "volume": [1200, 30]}',
    "json rows": '[["keyword", "volume"], ["red tent", 1200], ["tent pegs", 30]]',
    "json from pandas": '{"keyword": {"0": "red tent", "1": "tent pegs"}, "volume": {"0": 1200, "1": 30}}',
}  # fmt: skip


@pytest.mark.parametrize("name", ["input.csv", "input.txt"])
@pytest.mark.parametrize("kind", EXPORTS)
def test_exports(read, kind, name):
    table = read(EXPORTS[kind], name)
    assert (table.keywords, table.weights) == (["red tent", "tent pegs"], [1200, 30])


@pytest.mark.parametrize(
    "text",
    [
        "Keyword\nred tent\ntent pegs\n",
        "keyword\nred tent\ntent pegs\n",
        "red tent\ntent pegs\n",
        "red tent,\ntent pegs,\n",
        '"Search term"\n"red tent"\n"tent pegs"\n',
        "Spring plan\n\nKeyword\nred tent\ntent pegs\n",
        "id,keyword\n900,red tent\n30,tent pegs\n",
        "Keyword,Volume ID,Search Frequency Rank\nred tent,900,1\ntent pegs,30,2\n",
        "17,red tent\n4,tent pegs\n",
        "ID,Name,Weight (kg),Price\n1,red tent,4,90\n2,tent pegs,1,5\n",
        "Target Keywords\nred tent\ntent pegs\n",
        "Leitarorð,Fjöldi\nred tent,900\ntent pegs,30\n",
        "Handle,Title,Vendor,Variant Grams\nred-tent,red tent,Acme,900\ntent-pegs,tent pegs,Acme,30\n",
    ],
)
def test_tables_without_volumes(read, text):
    table = read(text)
    assert (table.keywords, table.weights) == (["red tent", "tent pegs"], None)


@pytest.mark.parametrize("name", ["list.txt", "list.csv"])
@pytest.mark.parametrize(
    "lines",
    [
        ["total gym", "total", "sum", "Total"],
        ["#hashtag", "# of employees", "-ing verbs", "* wildcard", "1. FC Köln", "c#", "pizza"],
        ["portland, oregon", "austin, texas", "paris, france", "rome"],
        ["portland, oregon", "austin, texas", "paris, france"],
        ["tag, you're it", "hide, and seek", "red light, green light"],
        ["name, rank and number", "city, country", "price, cost"],
        ["salt, pepper", "name, price", "oil, vinegar"],
        ["1,000 piece puzzle", "2,000 calorie diet", "10,000 steps"],
        ["loans under $5,000", "cars under $10,000", "rings under $1,000"],
        ["july 4, 1776", "moon landing, 1969", "paris, france", "rome, italy"],
        ["a|b testing", "roof; gutters", "plain"],
        ["[bold]x", "{curly}", "[exact match]"],
        ["2024", "007", "1e5"],
        ["1. bundesliga", "2. bundesliga", "3. liga", "dfb pokal"],
        ["2. bundesliga", "1. fc köln", "3. liga"],
        ["1. bundesliga", "2. bundesliga", "3. liga"],
        ["Fruit:", "apple", "pear"],
        ["iphone 15", "pixel 9", "galaxy 24"],
    ],
)
def test_a_list_keeps_every_line(read, lines, name):
    assert read("\n".join(lines), name).keywords == lines


@pytest.mark.parametrize("first", ["tag", "Tag", "keyword", "query", "name", "text", "category"])
def test_a_text_file_has_no_doubtful_header(read, first):
    assert read(f"{first}\nchess\ndarts", "list.txt").keywords == [first, "chess", "darts"]


def test_a_text_file_may_have_a_clear_header(read):
    table = read("Keywords\nchess\ndarts", "list.txt")
    assert (table.column, table.keywords) == ("Keywords", ["chess", "darts"])


@pytest.mark.parametrize(
    "rows",
    [
        "total gym,90\ntotal,500\nshell,40\ntotal: war,7",
        "shell,40\nbp,30\ntotal,500",
        "Shell,40\nBP,30\nTotal Wine,70",
        "Shell,40\nTotal,500\nBP,30",
        "tag,100\nchess,40\ndarts,30",
        "chess,40\nname,100\ndarts,30",
        "chess,\ndarts,30\n\ngo,\nNike,\nludo,5",
        "#chess,40\n#darts,\n# of moves,\ngo,4",
        'go "rules",3\nchess,5\n55" tv,6',
        "Shell,40\nBP,30\nTotal,70",
        "shell,40\nbp,30\nTotal,70",
        "tent,30\npegs,10\nCamping Total,40\ngrand total,5",
    ],
)
@pytest.mark.parametrize("header", ["Keyword,Volume\n", ""])
def test_a_table_keeps_keywords_that_look_like_something_else(read, header, rows):
    keywords = [line.split(",")[0] for line in rows.split("\n") if line]
    assert read(header + rows).keywords == keywords


@pytest.mark.parametrize("name", ["list.md", "list.txt"])
def test_markdown_list(read, name):
    text = (
        "# Plan\n====\n\n## Fruit\n- apple\n* **pear**\n  + [ ] plum\n\n---\n**Tools**\n"
        "1. [saw](https://example.com)\n2) -ing verbs\n\nOther things:\n• total gym\n#hashtag\n"
    )
    table = read(text, name)
    assert table.keywords == ["apple", "pear", "plum", "saw", "-ing verbs", "total gym", "#hashtag"]
    assert "line 1, 4, 10, 14" in table.notes[0]


@pytest.mark.parametrize(
    ("text", "keywords"),
    [
        ('a b; "c; d" ;e', ["a b", "c; d", "e"]),
        ("tag, chess, darts", ["tag", "chess", "darts"]),
        ("tag,chess,darts", ["tag", "chess", "darts"]),
        ("rent, price, cost, name", ["rent", "price", "cost", "name"]),
        ("pizza", ["pizza"]),
    ],
)
def test_one_line(read, text, keywords):
    assert read(text, "list.txt").keywords == keywords


@pytest.mark.parametrize(
    ("cells", "volumes"),
    [
        (["1K – 10K", "10 – 100", "<10", "100K+", "1,5M"], [5500, 55, 5, 1e5, 1.5e6]),
        (["--", "n/a", "", "#N/A", "7"], [0, 0, 0, 0, 7]),
        (["1.200", "12.100", "1.234.567"], [1200, 12100, 1234567]),
        (["1,200", "12,34,567", "5"], [1200, 1234567, 5]),
        (["1.200", "0.5"], [1.2, 0.5]),
        (["1.200", "0,5", "1.200,25"], [1200, 0.5, 1200.25]),
        (["1.2E+3", "40.0"], [1200, 40]),
    ],
)
def test_volumes(read, cells, volumes):
    rows = "".join(f"word {i}\t{cell}\n" for i, cell in enumerate(cells))
    assert read("Keyword\tVolume\n" + rows).weights == volumes


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "is empty"),
        ("Keyword,Volume\n", {}, "only a header"),
        ("Keyword\n", {}, "only a header"),
        ("id,name,tags\n", {}, "only a header"),
        ("Volume,Date\n4,2026-01-05\n5,2026-02-01\n", {}, "no column of text"),
        ("Keyword;Volume\na;12.100\nb;8.100\nc;1.5\n", {}, "line 4: '1.5'"),
        ("Keyword,Volume\n,4\n", {}, "no keywords"),
        ("a,b\n1,2\n3,4\n", {}, "no column of text.*`column`"),
        ("en,de\ndog,Hund\ncat,Katze\n", {}, "several columns.*'en'.*'de'.*`column`"),
        ("Query,Search term\na,b\nc,d\n", {}, "'Query'.*'Search term'.*`column`"),
        ("Keyword,Volume US,Volume UK\na,1,2\n", {}, "'Volume US'.*'Volume UK'.*`weight`"),
        ("Keyword,Volume\na,1\n", {"column": "Term"}, "no column 'Term'.*'Keyword', 'Volume'"),
        ("Keyword,Volume\na,1\n", {"weight": "Clicks"}, "no column 'Clicks' for `weight`"),
        ("Keyword,Notes\na,soon\n", {"weight": "notes"}, "'soon'.*not volumes"),
        ("Keyword,Volume\na,1\n\nb,-4\n", {}, "line 4: '-4'"),
        ("Keyword,Volume\na,1\nb,4 or 5\n", {}, "line 3: '4 or 5'"),
        ("Keyword;Volume\na;1,5\nb;2.25\n", {}, "line 3: '2.25'"),
        ("Keyword,Volume\na,1\nflights, cheap,5\n", {}, "line 3 has 3 cells"),
        ("Keyword,Volume,CPC\na,1,200,\nb,30,0.4\n", {}, "line 2 has 4 cells"),
        ('Keyword,Volume\na,1\n"go" rules,3\nb,2\n', {}, "line 3 has a quote"),
        ('Keyword,Volume\na,1\n"unclosed,3\nb,2\n', {}, "line 3 has a quote"),
        ('Keyword,Note\na,x\n"b,y\nc,z\nd,x\ntv 55",y\n', {}, "line 3 has a quote"),
        ('id\tKeyword\n1\t"b\n2\ttv 55"\n', {}, "line 2 has a quote"),
        ('Keyword\na\n"b\nc\ntv 55"\n', {}, "line 3 has a quote"),
        ('Keyword,Note,Volume\n"tent,""a, b"",30"\nrope,,5', {}, "line 2 has a quote"),
        ('{"tasks": [{"id": 1, "result": [{"keyword": "a"}]}]}', {}, "no column of text"),
        ("a\nb\n", {"split": ""}, "`split`"),
        ("a\n" + "b" * 5001, {}, "line 2 has 5,001 characters.*`documents"),
    ],
)
def test_messages(read, text, options, message):
    with pytest.raises(KwcatError, match=message):
        read(text, **options)


def test_columns_go_by_name_in_any_case_or_by_number(read):
    text = "en,de,n\ndog,Hund,4\ncat,Katze,5\n"
    assert read(text, column="DE").keywords == read(text, column="2").keywords == ["Hund", "Katze"]
    assert read(text, column="en", weight="N").weights == [4, 5]
    assert read("en,de\ndog,Hund\n", "pairs.txt", column="de").keywords == ["Hund"]
    assert read("Keyword,Volume\na,1\n", weight="none").weights is None


def test_row_numbers_do_not_make_a_total(read):
    assert read("No,Keyword\n1,Shell\n2,BP\n3,Total\n").keywords == ["Shell", "BP", "Total"]


def test_a_total_stays_a_row_and_is_reported(read):
    table = read("Keyword,Volume\na,1\nb,2\n\nGrand Total,3\n")
    assert (len(table.rows), list(table.keyword_rows)) == (3, [0, 1])
    assert "1, such as 'Grand Total'" in table.notes[0]


def test_split(read):
    text = "name,tags,views\nA,x; y;,5\nB,,6\nC,y;z,7\n"
    table = read(text, split=";")
    assert (table.keywords, table.keyword_rows) == (["x", "y", "y", "z"], [0, 0, 2, 2])
    assert table.weights == [5, 5, 7, 7]
    assert read(text).keywords == table.keywords
    whole = read(text, column="tags")
    assert whole.keywords == ["x; y;", "y;z"]
    assert "`split=';'`" in whole.notes[0]
    assert read("x;y\nz;w\n", split=";").keywords == ["x", "y", "z", "w"]
    assert read("tags\nx;y\nz;w\n", split=";").keywords == ["x", "y", "z", "w"]
    assert read('[{"name": "A", "tags": ["x;1", "y"]}]', "a.json").keywords == ["x;1", "y"]


def test_documents(read, tmp_path):
    long = "word, " * 5000 + "end"
    lines = ["", "the of", "Name", "# 1, or - not", "", long]
    assert read("\n".join(lines) + "\n", "a.txt", documents=True).keywords == lines
    table = read(f'id,title,abstract\n1,One,"{long}\nmore"\n2,Two,\n', documents=True)
    assert (table.column, table.keywords) == ("abstract", [f"{long}\nmore", ""])
    assert read('text\na\n""\n"b,\nc"\n', documents=True).keywords == ["a", "", "b,\nc"]

    folder = tmp_path / "folder"
    (folder / "inner").mkdir(parents=True)
    for name, text in {"b.txt": "", "a.md": "é\nz", "inner/c.txt": "c", "d.png": "?"}.items():
        (folder / name).write_bytes(text.encode())
    table = read_keywords(folder, documents=True)
    assert table.keywords == ["é\nz", "", "c"]
    assert [row[0] for row in table.rows] == ["a.md", "b.txt", "inner/c.txt"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("joined.csv", "\ufeffKeyword,Volume\ntent,30\npegs,10\n\ufeffKeyword,Volume\nrope,5"),
        ("psql.txt", " query | count\n------+------\n tent | 30\n pegs | 10\n rope | 5\n(3 rows)"),
        ("seed.csv", "Search term,Title,Volume\ncamp,tent,30\ncamp,pegs,10\ncamp,rope,5"),
        (
            "notes.md",
            "| Keyword | Volume |\n|---|--:|\n| **tent** | 30 |\n| pegs | 10 |\n| `rope` | 5 |\n| **Grand total** | **45** |",
        ),
    ],
)
def test_tables_that_were_joined_or_printed(read, name, text):
    table = read(text, name)
    assert (table.keywords, table.weights) == (["tent", "pegs", "rope"], [30, 10, 5])


def test_a_markdown_cell_may_hold_a_bar_or_a_quote(read):
    table = read('| Keyword | Volume |\n|---|---|\n| a \\| b | 3 |\n| "go" | 1 |', "notes.md")
    assert table.keywords == ["a | b", '"go"']


def test_documents_are_not_replaced_by_their_own_keywords(read):
    text = '[{"text": "On tents.", "keywords": [{"keyword": "tents"}]}]'
    assert read(text, "documents.json", documents=True).keywords == ["On tents."]


@pytest.mark.parametrize("more", ['"trend": [1, 2]', '"stats": {"volume": 3}'])
def test_json_lines_with_one_line(read, more):
    assert read(f'{{"keyword": "rope", {more}}}\n', "one.jsonl").keywords == ["rope"]


def test_markdown_notes_give_only_their_list(read):
    table = read(
        "# Ideas\n\nThese are the words for this year.\n\n"
        "- *tent*\n- [[pegs]]\n- rope\n- We also sell all kinds of stoves.\n\n> a quotation\n",
        "notes.md",
    )
    assert table.keywords == ["tent", "pegs", "rope", "We also sell all kinds of stoves."]
    assert read("---\nfruit:\n- pear\n- plum\n---\n", "notes.md").keywords == ["pear", "plum"]


def test_top_and_rising_queries_have_no_volumes(read):
    table = read(
        'Category: All categories\n"tent: (2026, Worldwide)"\n\nTOP\n'
        + "".join(f"top {letter},{90 - place}\n" for place, letter in enumerate("abcdef"))
        + "\nRISING\nnew a,Breakout\nnew b,Breakout\nnew c,Breakout\nnew d,+90%\n"
    )
    assert table.keywords == [*(f"top {x}" for x in "abcdef"), *(f"new {x}" for x in "abcd")]
    assert table.weights is None


def test_tags_are_split_though_most_rows_have_one(read):
    table = read('Name,Tags\nHat,"wool, winter"\nCap,summer\nMug,kitchen')
    assert table.keywords == ["wool", "winter", "summer", "kitchen"]

"""What column names mean, in the exports of keyword, advert and shop tools."""

import re
import unicodedata
from functools import lru_cache


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """A column name without case, accents, punctuation or a remark in brackets.

    >>> plain("Mots-clés (FR)"), plain("searchTerm"), plain("search_volume")
    ('mots cles', 'search term', 'search volume')
    """
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:200])
    if not name.isascii():
        letters = unicodedata.normalize("NFKD", name)
        name = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+|%", re.sub(r"(?<=.)\([^%]*?\)", "", name).casefold()))


def _names(text: str) -> tuple[str, ...]:
    return tuple(plain(name) for name in text.split(","))


SEARCHED = _names("""
    search term, search terms, searchterm, search query, search queries, search phrase,
    search phrases, search string, search text, query, queries, top queries, top query, query text,
    searched term, original query, Suchbegriff, Suchbegriffe,
    Suchanfrage, Suchanfragen, terme de recherche, termes de recherche, requête, requêtes,
    requête de recherche, requêtes les plus fréquentes, término de búsqueda, términos de búsqueda,
    consulta, consultas, consultas principales, consulta de búsqueda, termine di ricerca,
    termini di ricerca, query più frequenti, query di ricerca, termo de pesquisa,
    termos de pesquisa, termo de busca, zoekterm, zoektermen, zoekopdracht, zoekopdrachten,
    sökterm, sökfråga, søgeterm, søkeord, hakutermi, kysely, wyszukiwane hasło, zapytanie,
    zapytania, vyhledávací dotaz, dotaz, arama terimi, sorgu, sorgular, поисковый запрос, запрос,
    запросы, пошуковий запит, 検索語句, 検索クエリ, クエリ, 上位のクエリ, 検索キーワード, 搜索词,
    搜索字词, 搜尋字詞, 热门查询, 검색어, عبارة البحث""")
KEYWORD = _names("""
    keyword, keywords, key word, key words, kw, keyphrase, keyphrases, key phrase, key phrases,
    keyword text, keyword phrase, keyword phrases, keyword idea, keyword ideas, keyword list,
    search keyword, search keywords,
    Schlüsselwort, Schlüsselwörter, Stichwort, Stichwörter, Schlagwort, Schlagwörter, Suchwort,
    mot clé, mots clés, palabra clave, palabras clave, parola chiave, parole chiave, palavra chave,
    palavras chave, zoekwoord, zoekwoorden, trefwoord, sökord, nyckelord, søgeord, nøkkelord,
    avainsana, hakusana, słowo kluczowe, słowa kluczowe, klíčové slovo, kulcsszó, cuvânt cheie,
    anahtar kelime, kata kunci, từ khóa, ключевое слово, ключевые слова, ключевая фраза,
    λέξη κλειδί, キーワード, 关键词, 关键字, 關鍵字, 關鍵詞, 키워드, الكلمة الرئيسية""")
TAG = _names("""
    tag, tags, hashtag, hashtags, term, terms, phrase, phrases, word, words, search, suggestion,
    suggestions, Begriff, étiquettes, etiqueta, etiquetas, fraza, фраза, タグ, 标签""")
TEXT = _names("""
    text, texts, document, documents, abstract, body, content, message, review, comment, comments,
    question, questions, sentence, description, Beschreibung, texte, texto, testo""")
TITLE = _names("""
    title, titles, name, names, item, items, product, products, product name, product title,
    item name, service, services, topic, topics, subject, Titel, titre, título, nom, nombre,
    nome""")

# Each in order of preference.
_MARKET = _names("""
    search volume, volume, avg monthly searches, average monthly searches, monthly searches,
    monthly search volume, monthly volume, specific monthly volume, max monthly volume, max volume,
    search query volume, searches per month, volume per month, searches month, search vol, vol, sv,
    msv, search interest, Suchvolumen, Volumen, Suchinteresse,
    durchschnittliche Suchanfragen pro Monat, durchschn Suchanfragen pro Monat,
    volume de recherche, nombre moyen de recherches mensuelles, recherches mensuelles,
    volumen de búsqueda, promedio de búsquedas mensuales, búsquedas mensuales, volume di ricerca,
    media delle ricerche mensili, volume de pesquisa, volume de busca, média de pesquisas mensais,
    zoekvolume, sökvolym, søgevolumen, søkevolum, hakuvolyymi, wolumen, hledanost, arama hacmi,
    частотность, 検索ボリューム, 月間平均検索ボリューム, 月間検索数, 搜索量, 搜尋量, 검색량""")
VOLUME = _MARKET + _names("""
    searches, total searches, total unique searches, number of searches, search count, Suchanfragen,
    recherches, búsquedas, ricerche, pesquisas, hakumäärä, liczba wyszukiwań, частота, 検索数""")
IMPRESSIONS = _names("""
    impressions, impr, impression, Impressionen, impresiones, impressioni, impressões,
    vertoningen, weergaven, exponeringar, visningar, visninger, näyttökerrat, wyświetlenia,
    zobrazení, gösterimler, показы, 表示回数, 展示次数, 曝光次數, 노출수""")
COUNT = _names("""
    count, frequency, freq, weight, occurrences, hits, event count, sessions, total visits, visits,
    views, pageviews, total users, active users, users, traffic, clicks, Anzahl, Häufigkeit, Klicks,
    fréquence, clics, frecuencia, clic, cliques, klikken, kliknięcia, клики, クリック数,
    点击次数""")
OTHER = _names("""
    id, no, nr, label, labels, category, categories, category id, subcategory, cluster, group,
    class, url, page, date, cpc, ctr, cost, price, position, rank, difficulty, competition, intent,
    country, language, campaign, ad group, match type, status, notes, town, city, rows,
    Kategorie, catégorie, categoría""")

# A longer name with one of these words holds something about the keyword or the volume.
DECOYS = frozenset(
    """
    id ids parent seed related negative similar type status match difficulty intent rank position
    share rate ratio percent % change diff difference delta trend growth previous prev global
    per cost score index level url top abs lost no without
    """.split()
)

# Patterns.
TOTAL = """(?ix: totals? | summe | (?:ins)?gesamt | totale | totaal | totalt | totaux | suma | razem
    | łącznie | celkem | yhteensä | toplam | итого | всего | 合計 | 合计 | 总计 | 總計 | 합계)"""
GRAND_TOTAL = """(?ix: grand.total | sub.?total | gesamt(?:summe|ergebnis) | zwischensumme | 総計
    | total.(?:g[eé]n[eé]ral|geral) | sous.total | totale.complessivo | eindtotaal | общий.итог
    | итого | gesamt)"""

CLEAR_KEYWORD_NAMES = frozenset(SEARCHED + KEYWORD)
KEYWORD_NAMES = CLEAR_KEYWORD_NAMES | frozenset(TAG + TEXT + TITLE)
KNOWN_NAMES = KEYWORD_NAMES | frozenset(VOLUME + IMPRESSIONS + COUNT + OTHER)


def ends_with(name: str, endings: tuple[str, ...]) -> bool:
    """Whether a plain name is a kind of one of the endings, as "customer search term" is."""
    return DECOYS.isdisjoint(name.split()) and name.endswith(tuple(f" {end}" for end in endings))


def mentions(name: str, phrases: tuple[str, ...]) -> bool:
    """Whether a plain name holds one of the phrases, as "volume uk" does."""
    return DECOYS.isdisjoint(name.split()) and any(f" {part} " in f" {name} " for part in phrases)


def is_known(name: str) -> bool:
    """Whether a cell reads like a column name. "best keyword" may well be a keyword."""
    return plain(name) in KNOWN_NAMES or (not name.islower() and names_keywords(name))


def is_search_volume(name: str) -> bool:
    """Whether a column tells how often everyone searches for a keyword, on any row that has it."""
    return plain(name) in _MARKET or mentions(plain(name), _MARKET)


def names_keywords(name: str) -> bool:
    """Whether a column name clearly stands for keywords, as "Target Keyword" does."""
    return plain(name) in CLEAR_KEYWORD_NAMES or ends_with(plain(name), SEARCHED + KEYWORD)

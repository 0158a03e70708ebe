"""These are the words by which a heading, a fact's name and a row of sums are known, in many languages."""

import re

from ikyd.rules.cards import folded


def _words(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in folded(text).split())


# These head a list of words, or a column of flash cards.
LIST_TITLES = _words("""
    word words term terms vocab vocabulary verb verbs noun nouns adjective adjectives phrase phrases
    expression meaning meanings translation definition example sentence spelling spellings pronunciation
    palabra palabras término vocabulario verbo verbos sustantivo sustantivos adjetivo adjetivos significado
    traducción definición ejemplo frase pregunta respuesta infinitivo sinónimo antónimo contrario
    mot mots terme vocabulaire verbe verbes adjectif adjectifs traduction définition signification sens
    exemple réponse infinitif synonyme contraire recto verso
    wort wörter wortliste vokabel vokabeln wortschatz lernwörter verben nomen substantiv adjektiv übersetzung
    bedeutung begriff erklärung beispiel frage antwort gegenteil einzahl mehrzahl vorderseite rückseite
    parola parole vocabolo vocaboli verbi significato traduzione definizione domanda risposta
    palavra palavras termo vocabulário tradução definição pergunta resposta
    woord woorden werkwoord vertaling betekenis begrip vraag antwoord
    ord glosa glosor gloser översättning oversættelse oversettelse betydelse betydning
    sana sanat käännös merkitys słowo słowa słówko słówka czasownik tłumaczenie znaczenie pojęcie definicja
    slovo slovíčko slovíčka překlad význam szó jelentés fordítás cuvânt traducere
    kelime kelimeler sözcük fiil anlam anlamı çeviri kata arti terjemahan từ từ_vựng nghĩa
    слово слова глагол термин перевод значение определение вопрос ответ переклад значення
    λέξη λέξεις μετάφραση σημασία كلمة الكلمة معنى المعنى ترجمة الترجمة מילה תרגום פירוש शब्द अर्थ अनुवाद
    単語 意味 漢字 読み 訳 词 词语 单词 生词 汉字 拼音 意思 释义 翻译
    單字 詞語 翻譯 단어 뜻 의미 번역 คำศัพท์ ความหมาย
    english french german spanish italian latin portuguese dutch polish russian greek turkish arabic hebrew
    hindi chinese mandarin japanese korean swedish welsh irish ukrainian pinyin hanzi kanji romaji
    español inglés francés alemán italiano català português inglês espanhol francês inglese francese tedesco
    spagnolo latino français anglais espagnol allemand italien deutsch englisch französisch spanisch latein
    italienisch nederlands engels frans duits svenska engelska dansk norsk engelsk suomi englanti polski
    angielski niemiecki česky anglicky magyar angol türkçe ingilizce İngilizce cymraeg gaeilge русский
    английский українська ελληνικά العربية עברית हिंदी 日本語 英語 中文 英文 英语 한국어 영어
""")  # noqa: RUF001 (these are other alphabets' own letters)
# One of these over the first column says that it lists facts, and not cards.
CORNERS = _words("""
    property properties fact facts feature features attribute attributes characteristic characteristics trait
    traits measure measurement variable parameter statistic stat stats criterion criteria spec specification
    merkmal merkmale eigenschaft eigenschaften propiedad propiedades característica características rasgo
    propriété propriétés caractéristique caractéristiques critère proprietà caratteristica propriedade
    eigenschap kenmerk egenskap cecha özellik свойство признак
    характеристика параметр 属性 特征 特徴 項目 项目
""")
# These name facts about a thing.
FACTS = _words("""
    height weight mass length width depth size area volume density diameter radius distance speed age years
    lifespan wingspan temperature gravity population price cost number legs wings eyes teeth moons sides
    corners edges faces vertices calories protein fat sugar hardness strength power color colour shape diet
    habitat type kind class family group material origin period continent capital language unit symbol
    melting boiling born died year date
    höhe gewicht masse länge breite größe fläche dichte durchmesser geschwindigkeit alter einwohner preis
    anzahl beine farbe nahrung lebensraum altura peso masa longitud tamaño velocidad edad población precio
    patas hauteur poids longueur taille vitesse âge prix pattes couleur altezza lunghezza velocità età zampe
    colore comprimento idade hoogte lengte leeftijd poten kleur waga wzrost wiek długość
    высота вес масса длина рост скорость возраст цвет 身高 体重 重量 长度 年龄 寿命 速度 颜色 高さ 重さ
""")
# The rows under a table have these labels. A few could be a card's name, as Max could.
SUMS = _words("""
    total totals sum sums subtotal average averages avg mean median std stdev sd standard_deviation variance
    summe gesamt insgesamt mittelwert durchschnitt suma promedio somme moyenne totaux totale somma soma média
    totaal gemiddelde summa razem średnia celkem toplam ortalama итого всего сумма среднее
    合计 总计 平均 平均值 合計 합계 평균 المجموع कुल
""")
MAYBE_SUMS = _words("max min maximum minimum count range mode highest lowest media anzahl máximo mínimo")
_ASIDE = re.compile(
    r"(key|legend[ae]?|légende|leyenda|notes?|summary|statistics|zusammenfassung|resumen|résumé)\W*"
    r"|(row|column) labels|zeilenbeschriftungen|etiquetas de fila|étiquettes de lignes"
    r"|(sum|counta?|average) (of|-) .*"
)


def words_in(cell: str) -> list[str]:
    return re.findall(r"[^\s\d.,:;()\[\]/_?*#-]+", folded(cell))


def is_a_list_title(cell: str) -> bool:
    """Says whether a cell is a heading such as "verbo", "Vokabeln 3" or "mot (français)"."""
    words = words_in(cell)
    return " ".join(words) in LIST_TITLES or (bool(words) and LIST_TITLES.issuperset(words))


def is_a_label(cell: str, labels: frozenset[str]) -> bool:
    """Says whether a cell is one of these labels, or a few words that begin or end with one."""
    words = words_in(cell)
    return 0 < len(words) <= 3 and not labels.isdisjoint((words[0], words[-1], " ".join(words)))


def heads_an_aside(cell: str) -> bool:
    """Says whether a cell is the heading of a legend, a summary or a pivot table."""
    return bool(_ASIDE.fullmatch(cell.casefold()))

"""The words of dates. Commas separate meanings, in order; bars separate spellings of one."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any

from babel.dates import get_month_names

from ingest.collections.mapping.dates.calendars import (
    ARMENIAN,
    BCE,
    COPTIC,
    GREGORIAN,
    HEBREW,
    HIJRI,
    OTHER,
    RUMI,
    SAKA,
    SELEUCID,
    SOLAR,
    VIKRAMA,
)

# A kind is one character, so that the grammar can be a pattern over a string of kinds:
#   Y year   F full date in digits   D decade or masked year   n small number
#   o ordinal   r Roman numeral   M month
#   C century or millennium   c, s the same, only after or before its number
#   E era   e era, only after its year   P part of a period   H half, quarter
#   X, x label before or after a number that is no year   L leaf, as in 12v   w any other word
#   - range   & and, or   b between   < upper limit   = correction   / ( ) , themselves
Token = tuple[str, Any]

WORDS: dict[Token, str] = {
    ("E", GREGORIAN): "ad|a d|ce|c e|m|miladi|anno domini|ap j c|apr j c|apres j c|n chr|d c|dc"
    "|d j c|م|ميلادي|ميلادية|للميلاد",
    ("E", BCE): "bc|b c|bce|b c e|av j c|av jc|avant j c|avant jc|avant jesus christ|v chr"
    "|avant notre ere|vor christus|vor chr|v u z|a c|ac|a j c|antes cristo|mö|m ö|iö|i ö"
    "|milattan önce|before christ|ق م|قم|قبل الميلاد|پیش میلاد",
    ("E", HIJRI): "ah|a h|h|hijri|hijra|hijrah|hegira|hegire|hejira|hicri|anno hegirae|h q|qamari"
    "|heg|lhegire|hijriyah|hijriyya|هـ|هجري|هجرية|للهجرة|ه ق|قمری|هجری قمری",
    ("E", SOLAR): "sh|s h|h sh|hs|h s|ahs|a h s|shamsi|solar|solar hijri|hijri shamsi"
    "|ش|ه ش|شمسی|خورشیدی|هجری شمسی|هجری خورشیدی",
    ("E", RUMI): "rumi|رومي",
    ("e", RUMI): "mali|maliye",
    ("E", COPTIC): "anno martyrum|martyrum|martyrs|للشهداء",
    ("E", SELEUCID): "seleucid|ag|a g|gr|a gr|graec|anno graecorum|greeks|alexandri|dalexandre",
    ("e", SELEUCID): "sel",
    ("E", HEBREW): "anno mundi|mundi",
    ("e", HEBREW): "am|a m",
    ("E", ARMENIAN): "armenian era|armenians",
    ("E", VIKRAMA): "vs|v s|samvat|samat|vikram|vikrama|vikram samvat|vikrama samvat",
    ("E", SAKA): "saka|shaka|saka samvat",
    ("E", OTHER): "fasli|yazdgirdi|yazdigirdi|mawludi|nepal samvat|buddhist era|b e",
    ("e", OTHER): "ay|a y",
    ("C", 100): "century|centuries|cent|siècle|siècles|siglo|siglos|sec|saec|secolo|jahrhundert"
    "|jahrhunderts|jh|jhd|jhdt|jahrh|yüzyıl|yüzyılın|yüzyıllar|yy|asır|قرن|قرنين|قرون|سده",
    ("C", 1000): "millennium|millennia|millenium|mill|millénaire|milenio|jahrtausend"
    "|jahrtausends|jt|binyıl|binyılın|bin yıl|الألف|الألفية|هزاره",
    ("c", 100): "c",
    ("s", 100): "s|ss",
    ("P", (0, 1, 3)): "early|beginning|début|principios|comienzos|inicios|anfang|frühes|frühen"
    "|başı|başları|erken|أوائل|اوایل|بداية|مطلع|آغاز",
    ("P", (1, 2, 3)): "mid|middle|milieu|mediados|mitte|ortası|ortaları|منتصف|أواسط|میانه",
    (
        "P",
        (2, 3, 3),
    ): "late|end|latter part|later part|fin|finales|fines|ende|spätes|späten|sonu|sonları|geç|أواخر"
    "|نهاية|پایان",
    ("H", 2): "half|moitié|mitad|hälfte|yarı|yarısı|نصف|نیمه",
    ("H", 3): "tiers|tercio|drittel|ثلث",
    ("H", 4): "quarter|quart|viertel|çeyrek|çeyreği|ربع",
    ("H", 10): "decade|années|década|años|jahrzehnt|دهه|عقد",
    ("o", -1): "last|latter|final|dernier|dernière|último|última|letztes|letzten|son|الأخير|آخر",
    ("X", 2): "dynasty|dynasties|dyn|dynastie|dinastía|hanedan|الأسرة|سلسله",
    ("X", 3): "f|fo|fos|p|ms|mss|item|items|plate",
    ("X", 9): "no|nos|nr|number|vol|vols|pp|page|fol|fols|foll|folio|folios|ff|box|inv|رقم|شماره",
    ("x", None): "cm|mm|pages|leaves|copies|years|bp",
    ("-", None): "to|till|until|through|à|au|bis|hasta|ila|إلى|حتى|تا",
    ("&", None): "and|or|et|ou|y|o|und|oder|ve|veya|ile|و|أو|یا",
    ("b", None): "between|entre|zwischen|بين",
    ("<", None): "before|bef|not after|no later than|not later than|avant|antes|vor|قبل",
    ("=", None): "i e|ie|that is|recte|for|error for|أي",
}
# Skipped, so that the words on either side of them meet.
FILLERS = (
    "ca|circa|about|approx|approximately|around|probably|possibly|perhaps|vers|um|hacia|the|of|in"
    "|year|yr|era|anno|circ|de|del|du|des|la|le|l|el|al|ul|ü|yi|ath|us|سنة|عام|سال|حوالي|نحو|حدود|من|از|ی|شهر|ماه"
)
ORDINALS = (
    "first,second,third,fourth,fifth,sixth,seventh,eighth,ninth,tenth,eleventh,twelfth,thirteenth,"
    "fourteenth,fifteenth,sixteenth,seventeenth,eighteenth,nineteenth,twentieth,twenty first",
    "premier|première,deuxième|seconde,troisième,quatrième,cinquième,sixième,septième,huitième,"
    "neuvième,dixième,onzième,douzième,treizième,quatorzième,quinzième,seizième,dix septième,"
    "dix huitième,dix neuvième,vingtième,vingt et unième",
    "primer|primero|primera,segundo|segunda,tercer|tercero,cuarto,quinto,sexto,séptimo,octavo,"
    "noveno,décimo|diez,once,doce,trece,catorce,quince,dieciséis,diecisiete,dieciocho,diecinueve,"
    "veinte,veintiuno",
    "birinci|ilk,ikinci,üçüncü,dördüncü,beşinci,altıncı,yedinci,sekizinci,dokuzuncu,onuncu,"
    "on birinci,on ikinci,on üçüncü,on dördüncü,on beşinci,on altıncı,on yedinci,on sekizinci,"
    "on dokuzuncu,yirminci,yirmi birinci",
    "أول|أولى,ثاني|ثانية,ثالث|ثالثة,رابع|رابعة,خامس,سادس,سابع,ثامن,تاسع,عاشر,حادي عشر,ثاني عشر,"
    "ثالث عشر,رابع عشر,خامس عشر,سادس عشر,سابع عشر,ثامن عشر,تاسع عشر,عشرون|عشرين,"
    "حادي عشرون|حادي عشرين",
    "یکم|نخست,دوم,سوم,چهارم,پنجم,ششم,هفتم,هشتم,نهم,دهم,یازدهم,دوازدهم,سیزدهم,چهاردهم,پانزدهم,"
    "شانزدهم,هفدهم,هجدهم|هیجدهم,نوزدهم,بیستم,بیست و یکم",
)
GERMAN_STEMS = (
    "erst,zweit,dritt,viert,fünft,sechst,siebt,acht,neunt,zehnt,elft,zwölft,dreizehnt,vierzehnt,"
    "fünfzehnt,sechzehnt,siebzehnt,achtzehnt,neunzehnt,zwanzigst,einundzwanzigst"
)
ROMAN = "i,ii,iii,iv,v,vi,vii,viii,ix,x,xi,xii,xiii,xiv,xv,xvi,xvii,xviii,xix,xx,xxi"

GREGORIAN_LOCALES = ("en", "fr", "es", "de", "it", "tr", "ar", "ar_SY", "fa")
RABI, JUMADA, DHU = "rabi|ربيع", "jumada|جمادى", "dhu|du|ذو|ذي"
FORMER, LATTER = "i|awwal|i awwal|أول|أولى", "ii|thani|i thani|ثاني|ثانية|آخر"
MONTHS = (
    (HIJRI, "muharram|محرم,safar|صفر,rebiülevvel|ربيعالأول,rebiülahir,cemaziyelevvel,cemaziyelahir,"
     "rajab|رجب,shaban|شعبان,ramadan|رمضان,shawwal|شوال,zilkade|ذیقعده,zilhicce|ذیحجه"),
    # Turkish months are Gregorian too, in a year that the Rumi calendar never reached.
    (RUMI, "ocak|kanunusani|kanunisani,şubat,mart,nisan,mayıs,haziran,temmuz,ağustos,eylül,"
     "ekim|teşrinievvel,kasım|teşrinisani,aralık|kanunuevvel|kanunievvel"),
    (SOLAR, "farvardin,ordibehesht|urdibihisht,khordad|khurdad,tir,mordad|murdad,shahrivar,"
     "mehr|mihr,aban,azar,dey,bahman,esfand|isfand"),
    (SOLAR, "فروردین,اردیبهشت,خرداد,تیر,مرداد|امرداد,شهریور,مهر,آبان,آذر,دی,بهمن,اسفند"),
    (SOLAR, "hamal|حمل,sawr|ثور,jawza|جوزا,saratan|سرطان,asad|اسد,sunbulah|سنبله,mizan|میزان,"
     "aqrab|عقرب,qaws|قوس,jadi|جدی,dalv|دلو,hut|حوت"),
)  # fmt: skip
TWO_WORD_MONTHS = {
    (HIJRI, 3): (RABI, FORMER),
    (HIJRI, 4): (RABI, LATTER),
    (HIJRI, 5): (JUMADA, FORMER),
    (HIJRI, 6): (JUMADA, LATTER + "|آخرة"),
    (HIJRI, 11): (DHU, "qadah|q|قعدة"),
    (HIJRI, 12): (DHU, "hijjah|h|حجة"),
    (RUMI, 1): ("kanun", LATTER),
    (RUMI, 10): ("teşrin", FORMER),
    (RUMI, 11): ("teşrin", LATTER),
    (RUMI, 12): ("kanun", FORMER),
}
SOLAR_SEASONS = "بهار|تابستان|پاییز|پائیز|زمستان"

SAME = dict(zip("ıیىکةھہ،؛−×\u200c", "iييكههه,,-- ", strict=True)) | dict.fromkeys("ـ'`‘’", "")
ARABIC_ARTICLE = re.compile(r"\b(?:[وب]?ال|لل)(?=\w\w)")


def folded(text: str) -> str:
    """Return text in lower case, with ASCII digits and without accents, bidi marks or articles."""
    if text.isascii():
        return text.lower().replace("'", "").replace("`", "")
    return ARABIC_ARTICLE.sub("", "".join(map(folded_character, text)))


@cache
def folded_character(character: str) -> str:
    if character in SAME:
        return SAME[character]
    category = unicodedata.category(character)
    if category == "Nd":
        return str(int(character))
    if category in ("Mn", "Cf", "Lm", "Pd", "No"):
        return {"Pd": "-", "No": " "}.get(category, "")
    plain = unicodedata.normalize("NFKD", character).lower()
    return plain if plain == character else "".join(map(folded_character, plain))


def meanings() -> Iterator[tuple[Token, str]]:
    """Yield each token with its spellings. Of two claims to a spelling, the later wins."""
    for locale, width in product(GREGORIAN_LOCALES, ("abbreviated", "wide")):
        for number, name in get_month_names(width, locale=locale).items():  # type: ignore[arg-type]
            yield ("M", (GREGORIAN, number)), name.rstrip(".")
    for calendar, names in MONTHS:
        for number, name in enumerate(names.split(","), 1):
            yield ("M", (calendar, number)), name
    yield ("M", (HIJRI, 0)), f"{RABI}|{JUMADA}"
    yield ("M", (SOLAR, 0)), SOLAR_SEASONS
    for month, (heads, tails) in TWO_WORD_MONTHS.items():
        for head, tail in product(heads.split("|"), tails.split("|")):
            yield ("M", month), f"{head} {tail}"
    for names in ORDINALS:
        for number, name in enumerate(names.split(","), 1):
            yield ("o", number), name
    for number, stem in enumerate(GERMAN_STEMS.split(","), 1):
        yield ("o", number), f"{stem}e|{stem}en|{stem}es"
    for number, stem in enumerate(ROMAN.split(","), 1):
        yield ("r", number), f"{stem}|{stem}e|{stem}eme|{stem}er|{stem}th"
    yield ("-", None), "a"
    yield ("", None), FILLERS
    yield from WORDS.items()


@cache
def dictionary() -> tuple[dict[str, Token], set[str]]:
    """Return the token of each folded word or phrase, and every way that a phrase can begin."""
    tokens = {name: token for token, names in meanings() for name in folded(names).split("|")}
    phrases = [name.split() for name in tokens if " " in name]
    return tokens, {" ".join(words[: n + 1]) for words in phrases for n in range(len(words))}

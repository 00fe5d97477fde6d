"""The words of enumerations in the common languages, in lower case and without accents."""

# Each kind of caption, by the letter that stands for it.
CAPTIONS = {
    "v": "v vol vols volume volumes volumen t tom tome tomes tomo tomos tomus bd bde band bande"
    " deel dl bind del kot kotet sv svazek zv cilt juan kan jahrg jahrgang jg jaarg jaargang"
    " annee anno ano arg argang roc rocnik rocz evf god",
    "n": "n no nos nr nrs num nums number numbers numero nummer issue issues iss h hft heft hefte"
    " st stuck fasc fascicle fascicule lfg lief lieferung livr afl zesz vyp",
    "p": "p pt pts part parts partie parte ptie pars teil teile theil tl th ch cz",
    "s": "sec sect section abt abth abteilung abtheilung div",
    "b": "bk bks book books buch livre libro lib kn",
}
CAPTION_OF = {word: kind for kind, words in CAPTIONS.items() for word in words.split()}

# A thing that accompanies the volumes, and is not one of them.
COMPANIONS = {
    "index": "index indexes indices indice indx register registerband contents tables",
    "supplement": "supplement supplements suppl suppls supp sup suplemento supplemento beiheft"
    " erganzungsband erg nachtrag",
    "appendix": "appendix appendices appx app anhang annex annexe",
    "atlas": "atlas plates planches tafeln maps",
}
COMPANION_OF = {word: kind for kind, words in COMPANIONS.items() for word in words.split()}

MONTHS = (
    "jan january janv janvier januar enero",
    "feb february febr fev fevr fevrier februar febrero",
    "mar march mars marz marzo",
    "apr april avr avril abr abril",
    "may mai mayo",
    "jun june juin juni junio",
    "jul july juil juillet juli julio",
    "aug august aout agosto",
    "sep sept september septembre septiembre",
    "oct october octobre okt oktober octubre",
    "nov november novembre noviembre",
    "dec december decembre dez dezember dic diciembre",
)
# The first and last month that a word stands for, from 0.
MONTHS_OF = {word: (n, n) for n, words in enumerate(MONTHS) for word in words.split()} | {
    "spring": (2, 4),
    "summer": (5, 7),
    "fall": (8, 10),
    "autumn": (8, 10),
    "winter": (11, 11),
}

ORDINAL = r"(\d+)(?:st|nd|rd|th|d|e|er|ere|re|eme|a|o)?"
SERIES = r"(?:series|serie|ser|folge|reihe|reeks|epoca)"
NEW_SERIES = rf"\b(?:(?:new|neue|nouv|nouvelle|nueva|nuova|nieuwe|n)[. ]*(?:{SERIES}|s|f))\b"
EDITION = r"(?:edition|ed|aufl|auflage)"
COPY = r"(?<![a-z])(?:c|cop|copy|cy|ex|expl|exemplar)[. ]*\d{1,3}\b|\b(?:another|2nd|second) copy"
INCOMPLETE = (
    r"\b(?:lacks?|lacking|wanting|wants|missing|except|excl)\b[^)]*"
    r"|\b(?:incomplete?|incompl|incomp|inc|imperfect|partial|unvollst\w*)\b"
)
# Words that say where a book stands or what follows, and not which volume it is.
FILLER = {"yr", "year", "oversize", "ovsz", "folio", "quarto", "ref", "reference", "to"}

"""Nouns that introduce the title of a work: film Batman začíná."""

from generators.negate_cs.lexicon import inflect, words

WORKS = (
    inflect(
        "film seriál román muzikál sitcom singl hit pořad komiks thriller horor dokument western obraz spis projekt "
        "program titul bestseller cykl balet díl",
        "- u em e ě y ů ech",
    )
    | inflect("knih skladb novel oper epizod kapel skupin výstav básn povídk pohádk sbírk hr videohr desk", "a y u ou")
    | inflect("komedi tragédi séri trilogi inscenac adaptac", "e i í ích")
    | words(
        "knize knihách skladbě novele opeře epizodě kapele skupině výstavě povídce pohádce sbírce hře videohře desce "
        "píseň písně písni písní písnička písničku písničky báseň básně básni album alba albu albem drama dramatu "
        "dramatem snímek snímku snímkem název názvem dílo díla show"
    )
)

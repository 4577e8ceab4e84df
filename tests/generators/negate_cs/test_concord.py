import pytest


@pytest.mark.parametrize(
    ("positive", "negative"),
    [
        ("Někdo někdy něco viděl.", "Nikdo nikdy nic neviděl."),
        ("Petr s někým mluvil.", "Petr s nikým nemluvil."),
        ("Petr někomu něco dal.", "Petr nikomu nic nedal."),
        ("Zúčastnil se nějaké akce.", "Nezúčastnil se žádné akce."),
        ("Některá z knih vyšla.", "Žádná z knih nevyšla."),
        ("Někteří žáci uspěli.", "Žádní žáci neuspěli."),
        ("Někdo řekl, že nikdo nepřišel.", "Nikdo neřekl, že nikdo nepřišel."),
        ("Mars má alespoň jeden měsíc.", "Mars nemá ani jeden měsíc."),
        ("NĚKDE HOŘÍ.", "NIKDE NEHOŘÍ."),
        ("Všichni žáci uspěli.", "Někteří žáci neuspěli."),
        ("Petr už přišel.", "Petr ještě nepřišel."),
        ("Petr stále je ředitelem.", "Petr už není ředitelem."),
        ("Eva ještě spí.", "Eva už nespí."),
        ("V noci někdo dveře otevřel.", "V noci nikdo dveře neotevřel."),
        ("Policie někoho včera zatkla.", "Policie nikoho včera nezatkla."),
        ("Petr o něčem ví.", "Petr o ničem neví."),
    ],
)
def test_contradictories_in_both_directions(twin, positive, negative):
    assert twin(positive) == negative
    assert twin(negative) == positive


@pytest.mark.parametrize(
    ("negative", "positive"),
    [
        ("Petr nemluvil se žádným svědkem.", "Petr mluvil s nějakým svědkem."),
        ("Nepochází ze žádného města.", "Pochází z nějakého města."),
        ("Petr nemá psa ani kočku.", "Petr má psa nebo kočku."),
        ("Petr nemá ani psa, ani kočku.", "Petr má psa nebo kočku."),
        ("Nebyl v Praze ani v Brně.", "Byl v Praze nebo v Brně."),
        ("Vůbec nepršelo.", "Pršelo."),
        ("Dům není nijak velký.", "Dům je velký."),
        ("Petr už nepřijde.", "Petr ještě přijde."),
        ("Petr se už nikdy nevrátí.", "Petr se ještě někdy vrátí."),
        ("Dítě stále nemluví.", "Dítě už mluví."),
        ("Petr nikdy předtím neletěl.", "Petr někdy předtím letěl."),
        ("Ne všichni ptáci létají.", "Všichni ptáci létají."),
        ("Tým dosud nezískal žádný bod.", "Tým už získal nějaký bod."),
    ],
)
def test_negative_words_go_with_the_negation(twin, negative, positive):
    assert twin(negative) == positive


@pytest.mark.parametrize(
    "sentence",
    [
        "Ani Petr nepřišel.",
        "Petr neřekl ani slovo.",
        "Téměř nikdo nepřišel.",
        "Ten pes není ničí.",
        "Vůbec se nebál.",
        "Petr neslíbil nikomu nic neříct.",
        "Herec nehrál ve filmu Mnoho povyku pro nic.",
    ],
)
def test_a_stranded_negative_word_is_declined_even_without_a_label(twin, sentence):
    assert twin(sentence, None) == "negative-concord"


@pytest.mark.parametrize(
    "sentence",
    [
        "Petr nějakou dobu žil v Brně.",
        "Kniha stojí něco přes sto korun.",
        "Král zemřel někdy v zimě.",
        "Někdo to rád horké je komedie.",
        "Někteří lidé souhlasí, zatímco jiní váhají.",
        "Pěstuje jablka a některé hrušky.",
        "Někdo nepřišel.",
        "Ukrást něco je hřích.",
        "Smrt někoho blízkého bolí.",
        "Někdy v zimě odjel.",
        "Nejeden student propadl.",
        "Všichni žáci něco četli.",
    ],
)
def test_an_indefinite_that_has_no_negative_twin_is_declined(twin, sentence):
    assert twin(sentence) == "quantifier"


@pytest.mark.parametrize(
    "sentence", ["Petr není lékař, ale učitel.", "Nejde o peníze, nýbrž o dobré jméno celé firmy."]
)
def test_a_correction_needs_its_negation(twin, sentence):
    assert twin(sentence, None) == "contrast"

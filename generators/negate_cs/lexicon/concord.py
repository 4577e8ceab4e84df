"""Words that agree with the polarity of their verb."""

from generators.negate_cs.lexicon import HARD_ADJECTIVE, inflect, words

_PRONOUNS = inflect("k", "do oho omu om ým dy de am udy") | words("čeho čemu čem čím")

NEGATIVE_PRONOUNS = {f"ni{stem}": f"ně{stem}" for stem in _PRONOUNS} | {
    "nic": "něco",
    "odnikud": "odněkud",
    "nikdá": "někdy",
}
NEGATIVE_DETERMINERS = {f"žádn{end}": f"nějak{end}" for end in HARD_ADJECTIVE.split()} | {"žádní": "nějací"}
# These only strengthen a negation, and go with it: "není nijak velký" becomes "je velký".
STRENGTHENERS = words("nijak nikterak vůbec")
# Negative words with no safe positive twin.
OTHER_NEGATIVE_WORDS = inflect("nijak pražádn", HARD_ADJECTIVE) | words(
    "ani nijací ničí ničího ničímu ničích ničími pranic nikdež zdaleka"
)

INDEFINITE_PRONOUNS = {positive: negative for negative, positive in NEGATIVE_PRONOUNS.items() if negative != "nikdá"}
INDEFINITE_PRONOUNS |= {"kdosi": "nikdo", "kohosi": "nikoho", "komusi": "nikomu", "cosi": "nic"}
INDEFINITE_DETERMINERS = {
    f"{stem}{end}": f"žádn{end}" for stem in ("nějak", "někter") for end in HARD_ADJECTIVE.split()
} | {"nějací": "žádní", "někteří": "žádní"}

# "Téměř nikdo" and "něco přes sto" are not about nobody or something.
MODIFIERS_BEFORE = words("téměř skoro takřka prakticky bezmála málem než jako bez beze kromě jen pouze alespoň aspoň")
MODIFIERS_AFTER = words("než víc více méně")
APPROXIMATORS_AFTER = words("přes kolem okolo mezi jako málo předtím poté potom později dříve")
# "Nějakou dobu" means "for a while", and "o něco" means "slightly".
VAGUE_MEASURES = words("dobu doby době čas času čase chvíli míry míře smyslu")
OTHERS = inflect("jin", HARD_ADJECTIVE) | words("jiní jinde ostatní ostatních ostatním další dalších")

ONE = words("jeden jedna jedno jednoho jednomu jednom jedním jedné jednu jednou")
AT_LEAST = words("alespoň aspoň nejméně přinejmenším minimálně")
# "Ani slovo" is "not even a word", not "nor a word".
MINIMISERS = words("slovo slova slůvko korunu haléř halíř cent trochu chvíli minutu krok kapku bod gól stopa stopu")
# Reflexive verbs that take the instrumental, where "se žádným" holds no preposition.
REFLEXIVE_WITH_INSTRUMENTAL = ("nesta", "nestá", "nezabýv", "neříd", "necít", "neživ", "nevyznač", "neproslav", "netaj")

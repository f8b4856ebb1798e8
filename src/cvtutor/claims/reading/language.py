"""Whether the rules can read a text at all."""

from collections.abc import Sequence

from cvtutor.claims.reading.grammar import Sentence

# The commonest words of other languages in the Latin alphabet that are not English words too.
_FOREIGN = """
    de la el los las del que en un una es por para con se su al como sobre este esta nuestro
    le les des du et est une sur pour dans par ce cette nous pas au aux avec qui notre
    der die das und ist ein eine einer mit von zu den dem nicht auf für im wird bei über unser
    il di che della dei delle è nel sul gli uma um da dos em não com na ao
    het een van op met niet voor zijn och att är på av för og er af til
    w z nie się jest że dla je ve bir bu ile için yang dan dengan untuk ini pada dari"""
_GLUE = {"the", "a", "preposition", "is", "was", "will", "that", "over", "it", "person", "not"}
_IN_ANY_LANGUAGE = {"word", "number", "figure", "comma", "break"}
_LAST_LATIN_LETTER = "\u024f"


def is_english(sentences: Sequence[Sentence]) -> bool:
    terms = [term for sentence in sentences for term in sentence.terms]
    letters = [letter for sentence in sentences for letter in sentence.text if letter.isalpha()]
    if 3 * sum(letter > _LAST_LATIN_LETTER for letter in letters) > len(letters):
        return False
    foreign_words = set(_FOREIGN.split())
    foreign = sum(term.word in foreign_words for term in terms)
    if foreign >= 2 and foreign > sum(term.role in _GLUE for term in terms):
        return False
    unknown = sum(term.role == "word" for term in terms)
    known = [term for term in terms if term.role not in _IN_ANY_LANGUAGE]
    spelled_out = [
        term for term in known if term.end - term.start > len("RMSE") or term.role in _GLUE
    ]
    return bool(terms) and unknown <= 5 * len(known) and (bool(spelled_out) or unknown < 3)


def is_word_list(sentences: Sequence[Sentence]) -> bool:
    """Whether the text is keywords, with too little grammar to relate one to another."""
    words = [term for sentence in sentences for term in sentence.terms if term.role != "comma"]
    glue = sum(term.role in _GLUE or term.word in ("on", "of", "=") for term in words)
    return len(words) >= 4 and glue <= len(words) // 7

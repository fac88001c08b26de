"""What the names of rows and columns tell, in the languages that a French class meets.

Numbers recognise most summaries in any language. Names settle what numbers cannot.
Patterns are matched against `words(name)`.
"""

import re
import unicodedata


def plain(text: str) -> str:
    """Lower case, without accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.lower())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_WORD = re.compile(r"[^\W_]+|[#%∑⌀]")


def words(name: str) -> str:
    """« N°_Étudiant » is "numero etudiant", and « PassengerId » "passenger id"."""
    name = re.sub(r"(?i)\bn ?[°º]", "numero ", _HUMP.sub(" ", name))
    return " ".join(_WORD.findall(plain(name)))


def _any(*lines: str) -> str:
    """A group that matches one of these words. An underscore is an optional space."""
    return "(?:" + "|".join(" ".join(lines).split()).replace("_", " ?") + ")"


_MEAN = _any(
    "moyennes? moy mean averages? avg promedio medi[ao] mittelwert mittel durchschnitt schnitt",
    "notendurchschnitt gemiddelde? srednia ø ⌀",
)
_SUM = _any(
    "(?:sous_|sub_|grand_)?tota(?:l|ls|le|ux|les|al|li) somme? sum suma soma somma summe cumul",
    "(?:gesamt|zwischen)summe (?:ins)?gesamt razem σ ∑",
)
STATISTICS = {
    "mean": _MEAN,
    "sum": _SUM,
    "median": _any("median[ae]? mediaan"),
    "spread": _any(
        "ecarts?_types? e_type varian(?:ce|za|z) std(?:_dev)? st_dev sd standard_deviation",
        "standardabweichung desviacion(?:_tipica|_estandar)? desvio_padrao deviazione_standard",
        "etendue",
    ),
    "min": _any("mini? minim(?:um|a|o) lowest"),
    "max": _any("maxi? maxim(?:um|a|o) highest"),
    "count": _any("effectifs? count anzahl recuento (?:nombre|nb)_(?:de_|d_)?(?:notes|eleves)"),
    "quartile": _any("quartiles? q[13]"),
}
# What a summary's name may add without naming something that was measured.
_QUALIFIER = _any(
    "general[ei]? globale? ponderee? annuelle? finale? arrondie? overall weighted class classe",
    "ponderad[ao] pesata gewichteter? klasse clase promo eleve des? du la of the notes? points?",
    "marks? scores? grades? sur 10 20 100 %",
)
SUMMARY = re.compile(r"\b(?:" + "|".join(f"(?P<{k}>{v})" for k, v in STATISTICS.items()) + r")\b")
ONLY_SUMMARY = re.compile(
    rf"(?:{_QUALIFIER} )*(?:{'|'.join(STATISTICS.values())})(?: {_QUALIFIER})*"
)
# Max is also a pupil, Total a company and Somme a département: the numbers must bear those out.
NEVER_AN_INDIVIDUAL = re.compile(
    r"(?:moyennes?|moy|mediane|ecarts? ?types?|variance|somme des|taux de|sous total)\b.*"
    rf"|(?:{_QUALIFIER} )*"
    + _any(
        "mean average median sum std standard_deviation totaux minimum maximum effectifs? promedio",
        "mittelwert durchschnitt standardabweichung gemiddelde subtotal",
    )
    + rf"(?: {_QUALIFIER})*"
)
EVERYONE = re.compile(_any("ensemble tous toutes all overall classe class") + r"\b.*")
SCALE = re.compile(
    _any(
        "coeff?(?:icient)?s? bareme ponderations? (?:notee?s?_)?sur (?:marked_)?out_of ects",
        "points?_possibles? possible_points (?:max|maximum)_(?:points|score|marks?) full_marks",
        "(?:note|points)_max(?:imale|imum)? gewichtung maximalpunktzahl max_punkte punti_possibili",
        "(?:puntos|pontos)_pos+i(?:bles|veis) (?:mogliche|erreichbare)_punkte punkte_moglich",
        "weighting coeficientes? ponderacion",
    )
)
# Under these, a column that the others determine exactly is a result, not a measurement.
RESULT = re.compile(rf"\b(?:{_MEAN}|{_SUM}|finale?|globale?|overall|result(?:at)?|bilan)\b")
_RANK = _any(
    "rangs? rank(?:ing)? classement clt place platz(?:ierung)? puesto posicion clasificacion",
    "classifica posizione posicao colocacao",
)
RANK = re.compile(rf"\b{_RANK}\b")
ONLY_RANK = re.compile(rf"(?:{_QUALIFIER} )*{_RANK}(?: {_QUALIFIER})*")

YEAR = re.compile(
    _any("annee an ano anno jahr year yr date millesime saison season periode?") + "s?"
)
DATE = re.compile(_any("date datum fecha") + r"\b.*")
CLOCK = re.compile(_any("heure horaire horodat[a-z]* hour timestamp uhrzeit hora ora") + r"\b.*")

_WHO = _any(
    "etudiante?s? etu eleves? candidate?s? student(?:e|en)? pupil alumn[oa] alun[oa] estudiante",
    "schuler patient paciente individu sujet subject participant client customer adherent membre",
    "employee? dossier dossard anonymat inscription licence carte apogee serie serial commande",
    "order compte account echantillon sample case roll badge expediente ticket questionnaire",
    "commune departement dep dept region groupe group classe",
)
_MARKER = _any("no num nr numero nummer number code codigo codice")
# Whatever their values, even repeated.
IDENTIFIER = re.compile(
    r"(?:.* )?"
    + _any(
        "id uid identifiant identifier identificador matricule matricul?a matricola siret siren",
        "code_postal postal_code post_code zip(?:_code)? plz postleitzahl codigo_postal insee",
        "codice_postale fips isbn ssn dni (?:matrikel|kunden|personal|schuler|telefon)_n(?:umme)?r",
        "student(?:en)?nummer",
    )
    + r"(?: .*)?"
    + rf"|{_MARKER} (?:d |de |du )?{_WHO}|{_WHO} {_MARKER}|sujet|subject"
)
# Only above distinct numbers: NO is also a gas, and an index may be of prices.
MAYBE_IDENTIFIER = re.compile(
    rf"{_MARKER}|(?:numero|code) .*|#|unnamed 0|{_WHO}|"
    + _any("index label row(?:_names?)? ligne obs observation nom name")
)
# Only above numbers that all have as many digits, four or more: telephones may also be counted.
MAYBE_CODE = re.compile(
    rf"{_MARKER} .*|.*{_MARKER}|"
    + _any("cp cap ine nip nir tel telephone portable phone mobile telefono? ref reference")
)
GROUP = re.compile(
    _any(
        "classe class clase klasse turma groupe group grupp?o gruppe gr td tp section division",
        "equipe team sexe sex sexo genre gender geschlecht espece species categorie category",
        "filiere region departement (?:groupe|group)_(?:de_)?(?:td|tp)",
    )
)
SOMEONE = re.compile(rf"(?:(?:nom|name) .*)?{_WHO}(?: name)?")
PERSON = re.compile(
    _any(
        "(?:nom|prenom)s?(?:_de_famille|_d_usage|_usuel)? name surname",
        "(?:first|last|given|family|full|vor|nach|familien)_name nombre apellidos? nome",
        "cognome sobrenome forename (?:voor|achter)?naam",
    )
)

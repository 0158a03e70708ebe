"""This module knows the titles that gradebooks and schools give to the columns of a class list."""

import re

from ikyd.rules.cards import column_key


def _titles(listed: str) -> tuple[str, ...]:
    return tuple(title_key(title) for title in listed.split(","))


def title_key(title: str) -> str:
    """Returns the form in which titles are compared, so that "E-mail:" is "email"."""
    return re.sub(r"\(s\)|[\W_]", "", column_key(title).replace("#", "number"))


# In each list, the title that is taken first comes first.
WHOLE_NAME = _titles(
    "full name, student name, student's name, pupil name, child's name, learner name, name, names, student,"
    "students, pupil, pupils, learner, child, display name, first name / last name, first name / surname,"
    "last first, nom, élève, nombre, alumno, estudiante, nome, aluno, naam, leerling, schüler, фио,"
    "姓名, 氏名"
)
FIRST_NAME = _titles(
    "first name, first, given name, given names, forename, forenames, student first name, preferred name,"
    "preferred forename, legal forename, vorname, prénom, voornaam, imię, förnamn, fornavn, имя"
)
LAST_NAME = _titles(
    "last name, last, surname, family name, student last name, preferred surname, legal surname, nachname,"
    "familienname, nom de famille, apellido, apellidos, cognome, sobrenome, achternaam, nazwisko, efternamn,"
    "efternavn, фамилия"
)
USERNAME = _titles("username, login, anmeldename, nom d’utilisateur, nombre de usuario, gebruikersnaam")
SCHOOL_ID = (
    *_titles(
        "student id, id number, id, student number, student no, pupil id, pupil number, school id, user id,"
        "sis id, sis user id, org defined id, admission number, admission no, adno, upn, roll number,"
        "roll no, id-nummer, matrikelnummer, numéro d’identification, número de id, 学号"
    ),
    *USERNAME,
)
EMAIL = _titles(
    "student email, student email address, email address, email, school email, mail, e-mail-adresse,"
    "e-mailadres, adresse de courriel, courriel, adresse e-mail, dirección de correo, correo,"
    "correo electrónico, indirizzo email, endereço de email"
)
KNOWN = frozenset((*WHOLE_NAME, *FIRST_NAME, *LAST_NAME, *SCHOOL_ID, *EMAIL))
# These titles are also people's last names.
ALSO_NAMES = _titles("child, last, first, mail, nome, nom")
# Gradebooks put these where a student's name would be, in rows that are about the assignments.
NOT_STUDENTS = _titles("points possible, points, date, class average, overall average, average, total")
MOODLE_STAMP = title_key("Last downloaded from this course")

"""These are class lists as gradebooks export them, and helpers that give them to a class."""

from ikyd.classroom.people import class_lists
from ikyd.files.tables.options import ReadOptions
from ikyd.files.tables.people.name_lists import name_list
from ikyd.files.tables.people.name_tables import name_table

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Notes,Essay (41),Current Score,Final Score
,,,,,,Manual Posting,,
    Points Possible,,,,,,10.00,(read only),(read only)
"Lee, Ann",101,007,ann@school.example,7A,needs glasses,9.00,90.00,90.00
"Núñez, José",102,1E5,jose@school.example,7A,,EX,,0.00
"Lee, Ann",103,,ann2@school.example,7A,,4.00,40.00,40.00
"Student, Test",999,,0f3c9a7be1d24c55a0b6e8d7c1f2a3b4c5d6e7f8,7A,,,,0.00
"""
MOODLE = """\
"First name","Last name","ID number",Institution,Department,"Email address","Quiz: Fractions (Real)",\
"Course total (Real)","Last downloaded from this course"
Ann,Lee,007,Hill School,,ann@school.example,9.00,9.00,1767000000
José,Núñez,1E5,Hill School,,jose@school.example,-,-,1767000000
Dara,Sum,12345678901234567890,Hill School,,dara@school.example,4.50,4.50,1767000000
"""
CLASSROOM = """\
Last Name,First Name,Email Address,Essay,Quiz
Date,,,12-Sep-2026,19-Sep-2026
Points,,,100,20
Class average,,,88,18
Lee,Ann,ann@school.example,88,18
Date,Kimiko,kimiko@school.example,,
"""


def read(given, chosen=None, **options):
    data = given.encode() if isinstance(given, str) else given
    reading = ReadOptions(**options)
    return name_list(name_table(data, reading), chosen or {}, all_rows=reading.all_rows)


def give(roster, given, answers=None):
    """Saves a list as the open class's, and returns that class's students."""
    class_lists.save_list(roster, roster.current.id, read(given), answers or {})
    return roster.students(roster.current.id)

import csv
import io
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minimax_viz.errors import InputError
from minimax_viz.teaching.roster import MAX_ROWS, Student, read_roster

PEOPLE = [("Émilie", "du Châtelet", "007"), ("Kurt", "Gödel", "012"), ("Kurt", "Gödel", "340")]
CLASS = [Student(f"{first} {last}", id_) for first, last, id_ in PEOPLE]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rosters")

    def read(content, name="roster.csv"):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_roster(folder / name)

    return read


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


EXPORTS = {
    "plain": [["name", "id"], *([f"{f} {s}", i] for f, s, i in PEOPLE)],
    "no header": [[i, f"{f} {s}"] for f, s, i in PEOPLE],
    "titled": [
        ["Students"],
        ["Course:", "AI, spring; room 4"],
        ["Student ID", "Full Name"],
        *([f'="{i}"', f" {f}\xa0 {s}"] for f, s, i in PEOPLE),
        ["", ""],
    ],
    "canvas": [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz (81)"],
        ["", "", "", "", "", "Manual Posting"],
        ["    Points Possible", "", "", "", "", "10.00"],
        *([f"{s}, {f}", f"9{i}", i, f"u{i}", "A", "7,5"] for f, s, i in PEOPLE),
    ],
    "moodle": [
        ["First name", "Surname", "ID number", "Institution", "Email address"],
        *([f, s, i, "", f"{i}@example.org"] for f, s, i in PEOPLE),
    ],
    "blackboard": [
        ["Last Name", "First Name", "Username", "Student ID", "Last Access"],
        *([s, f, f"u{i}", i, "2024-01-02 10:00"] for f, s, i in PEOPLE),
    ],
    "german": [["Name", "Vorname", "Matrikelnummer"], *([s, f, i] for f, s, i in PEOPLE)],
}


@pytest.mark.parametrize("export", EXPORTS)
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_one_class_however_it_is_saved(read, export, delimiter, encoding):
    for quoting, end in [(csv.QUOTE_MINIMAL, "\r\n"), (csv.QUOTE_ALL, "\r")]:
        text = table(EXPORTS[export], delimiter=delimiter, quoting=quoting, lineterminator=end)
        assert read(text.encode(encoding)) == CLASS


@pytest.mark.parametrize(
    "header",
    [
        "Vorname;Familienname;Matr.-Nr.",
        "Vorname;Nachname;ID-Nummer",
        "Voornaam;Achternaam;Studentnummer",
        "Prénom;Nom d'usage;N° étudiant",
        "Prénom;Nom;Numéro d’identification",
        "Preferred Name;Last Name;Student #",
    ],
)
def test_other_headings(read, header):
    assert read("\n".join([header, *map(";".join, PEOPLE)])) == CLASS


@pytest.mark.parametrize(
    "text",
    [
        "Name,First Name,ID\nAda Lovelace,Ada,N/A",
        "Name,Last Name\nAda Lovelace,Lovelace",
        "Preferred Name,First Name,Last Name\nAddy,Ada,Lovelace",
        "Nom de l'élève;Classe\nAda Lovelace;3B",
        "Teilnehmer\nAda Lovelace",
        "username\nAda Lovelace",
    ],
)
def test_one_whole_name(read, text):
    assert read(text) == [Student("Ada Lovelace", None)]


@pytest.mark.parametrize("text", ["CS 101 Fall 2025\nAda\nAlan", "name\nAda\nAlan\nTotal: 2"])
def test_a_caption_is_left_out_with_a_warning(read, text):
    with pytest.warns(UserWarning, match="gets no sheet"):
        assert [student.name for student in read(text)] == ["Ada", "Alan"]


def test_accents_are_composed(read):
    assert read(unicodedata.normalize("NFD", table(EXPORTS["plain"]))) == CLASS


def test_blackboards_xls_is_text(read):
    assert read(table(EXPORTS["blackboard"], delimiter="\t").encode("utf-16"), "gc.xls") == CLASS


def test_google_classroom_has_only_emails(read):
    text = "Last Name,First Name,Email Address,Quiz\nDate,,,1 May\nPoints,,,10\nClass average,,,7\n"
    assert read(text + "Date,Masamune,md@example.org,7") == [
        Student("Masamune Date", "md@example.org")
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Ada Lovelace\n\nAlan Turing\nAlan Turing\n",
        "Lovelace, Ada\nTuring, Alan\nAlan Turing",
        'Name\n"Lovelace, Ada"\nAlan Turing\nAlan Turing',
        "Name\nLovelace, Ada\nTuring, Alan\nTuring, Alan",
        "Week 5\nName\nAda Lovelace\nAlan Turing\nName\nAlan Turing",
        "Logic\n\nName\nAda Lovelace\nAlan Turing\nAlan Turing",
        "first, last\nAda, Lovelace\nAlan, Turing\nAlan, Turing",
        "sep=|\nname|id\nAda Lovelace|\nAlan Turing|\nAlan Turing",
        "name,notes\nAda Lovelace,late; ill\nAlan Turing,a; b\nAlan Turing,c; d",
    ],
)
def test_names_without_ids(read, text):
    assert read(text) == [Student(n, None) for n in ("Ada Lovelace", "Alan Turing", "Alan Turing")]


def test_odd_names_stay_as_they_are(read):
    names = ["=1+1", "$x$", "=SUM(A,B)", "<b>", "#7", "NA", "关孝和", "M. L. King, Jr.", "?", "-"]
    for start in range(len(names)):
        rows = [[name] for name in names[start:]]
        expected = [Student(name, None) for name in names[start:]]
        assert read(table(rows)) == read(table([["name"], *rows])) == expected


def test_ids_may_repeat_or_be_missing(read):
    students = read("name,student id,email\nA,1,a@x\nB,1,b@x\nC,,c@x\nD,,")
    assert [student.id for student in students] == ["1", "1", "c@x", None]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no students"),
        ("name,id\n", "no students"),
        ("Ada,Lovelace\nAlan,Turing", "which column"),
        ("Ada Lovelace, Alan Turing", "which column"),
        ("who,mark\nAda,3", "which column"),
        ("name,id\nAda,1\n,2", "Line 3 has no name"),
        ("name,id\n,2\nAda,1", "Line 2 has no name"),
        ("name,id\nLovelace, Ada,1", "Line 2 has more cells"),
        ("Ada,1\nname,id\nZuse,2", "'Ada', on line 1.*title or a student"),
        ("Ada\nName\nZuse", "title or a student"),
        ("Ada\nAlan\n\nName\nZuse", "title or a student"),
        ("Lister,1\nname,id\nZuse,2", "title or a student"),
        ("name\nAda\nname,id\nZuse,2", "title or a student"),
        ("name,name\nAda,Alan", "twice"),
        ('name\n"Ada\nAlan\nKurt', "line 2.*quotes"),
        ('name\n"Ada\nAlan"\nKurt', "line 2.*several students"),
        ("name,id\nAda,1.23457E+11", "line 2.*rounded"),
        (b"PK\x03\x04\x14\x00", "CSV UTF-8"),
        ("Zoë\n".encode() + "Zoë\n".encode("cp1252"), "CSV UTF-8"),
    ],
)
def test_refusals(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_the_limit(read):
    assert len(read("Ada\n" * MAX_ROWS)) == MAX_ROWS
    with pytest.raises(InputError, match="10,000 rows"):
        read("Ada\n" * (MAX_ROWS + 1))


names = st.text("abÉ=$+;'\"#. ", min_size=1).map(lambda s: " ".join(s.split())).filter(bool)
students = st.builds(Student, names, st.none() | st.text("0123", min_size=1))


@given(st.lists(students, min_size=1), st.sampled_from(",;\t"))
def test_nobody_is_dropped(read, people, delimiter):
    rows = [["name", "id"], *([person.name, person.id] for person in people)]
    assert read(table(rows, delimiter=delimiter)) == people


@given(st.lists(st.sampled_from(["name", "id", "first", "Ada", "7", *',;\t\n" '])).map("".join))
def test_any_file_gives_students_or_an_input_error(read, text):
    try:
        found = read(text)
    except InputError:
        return
    assert found and all(student.name for student in found)

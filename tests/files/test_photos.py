"""A teacher's own pictures get from their files to a student's page and to paper."""

import io
import random
from base64 import b64decode, b64encode

import pandas as pd
import pypdfium2
import pytest
from PIL import Image

import ikyd
from ikyd import steps
from ikyd.common.settings import DATA
from ikyd.files import photos
from tests.presses import press_anything, send, upload
from tests.samples import LEAVES, leaf_photos, load_lesson, photo, zipped

TABLE = "name,lobed,color\n" + "".join(
    f"{name.replace('_', ' ')},{','.join(facts)}\n" for name, facts in LEAVES.items()
)


def kept(data):
    return Image.open(io.BytesIO(b64decode(photos.photo_of(data).jpeg)))


@pytest.fixture
def maker(tmp_path, monkeypatch):
    monkeypatch.setenv(DATA, str(tmp_path / "data"))
    return ikyd.make()


@pytest.fixture
def leaves(write):
    frame = pd.read_csv(io.StringIO(TABLE))
    paths = [write(f"Ms Lee/{name}", data) for name, data in leaf_photos().items()]
    return ikyd.load_deck(frame.assign(file=paths, alt=[f"Leaf {n}" for n in range(len(frame))]))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_rotated_photo_is_upright_small_and_has_no_metadata(kind):
    tags = Image.Exif()
    tags[0x0112], tags[0x013B] = 6, "Ms Lee"
    data = photo(kind, (4000, 3000) if kind == "JPEG" else (1200, 900), exif=tags.tobytes(), comment="Ms Lee")
    image = kept(data)
    assert image.size == (675, 900)
    assert max(image.getpixel((670, 5))) < 60 < min(image.getpixel((5, 5)))
    assert b"Ms Lee" in data
    assert b"Ms Lee" not in b64decode(photos.photo_of(data).jpeg)


@pytest.mark.parametrize(
    ("mode", "color", "gray"), [("RGBA", 0, 255), ("LA", 0, 255), ("I;16", 32896, 128), ("1", 0, 0)]
)
def test_a_diagram_keeps_its_look(mode, color, gray):
    Image.new(mode, (40, 40), color).save(file := io.BytesIO(), "PNG")
    assert kept(file.getvalue()).getpixel((9, 9)) == pytest.approx((gray,) * 3, abs=2)


def test_sixty_of_the_most_detailed_photos_fit_in_5_mb():
    Image.frombytes("RGB", (1000, 1000), random.Random(0).randbytes(3_000_000)).save(
        file := io.BytesIO(), "PNG"
    )
    assert len(photos.photo_of(file.getvalue()).jpeg) <= photos.KEPT_BYTES * 4 / 3 + 2 < 4_800_000 / 60


def test_what_is_too_large_or_no_picture_is_refused_by_name_and_the_rest_go_on(maker):
    Image.new("1", (9000, 9000)).save(huge := io.BytesIO(), "PNG")
    files = {
        "huge.png": huge.getvalue(),
        "cut.jpg": photo()[:700],
        "__MACOSX/._oak.jpg": b"x",
        "oak.jpg": photo(),
    }
    page = send(upload(maker, "a.zip", zipped(files)))
    assert "1 card." in page.text
    assert [one.text[:22] for one in page.select("[role=alert]")] == [
        "cut.jpg: it is damaged",
        "huge.png: it has more ",
    ]
    many = zipped({f"{n}.jpg": b"" for n in range(201)})
    assert "limit of 200 pictures" in send(upload(maker, "b.zip", many)).text
    for value, said in (("0:31000000:1:a.heic", "limit of 30 MB"), ("0:9:500:a.jpg", "Too many files")):
        *_frame, reply = maker._presenter.handle({"do": "upload", "value": value, "turn": ""}, [b"x"])
        assert (reply.content, said in maker._presenter.page.html) == ({"taken": False}, True)


@pytest.mark.parametrize("by", ["name", "column"])
def test_pictures_are_matched_by_name_or_by_a_column(maker, by):
    files, table = leaf_photos(), TABLE
    if by == "column":
        files = {f"IMG_{n}.jpg": data for n, data in enumerate(files.values())}
        table = "".join(
            f"{line},{f'pics/img_{n - 1}.jpg' if n else 'picture'}\n"
            for n, line in enumerate(TABLE.splitlines())
        )
    upload(maker, "leaves.zip", zipped(files | {"leaves.csv": table}))
    send(maker, "stage:rules", "save")
    assert [card.face.photo.partition(",")[2] for card in ikyd.load_deck("leaves")] == [
        photos.photo_of(data).jpeg for data in files.values()
    ]


def test_a_picture_that_matches_no_card_waits_to_be_given_out(maker):
    upload(upload(maker, "leaves.csv", TABLE.encode()), "IMG_7.png", photo("PNG"))
    assert "1 picture matches no card" in send(maker).text
    send(maker, "picture:2:IMG_7.png", "alt:2:A smooth leaf", "stage:rules", "save")
    assert ikyd.load_deck("leaves").card("beech").face.photo.alt == "A smooth leaf"


def test_from_python_they_travel_in_the_lesson_without_their_paths(leaves, write, tmp_path):
    start = ikyd.hypotheses(leaves, ["lobed", "color = green"])
    tell = steps.Tell("Look.", picture=write("tree.webp", photo("WEBP", seed=9)), alt="A tree", cards=["oak"])
    first = ikyd.Lesson(start, "lobed", steps=[tell, steps.CrossOut("maple")])
    ikyd.Lesson(start, "lobed", steps=first.steps).save(path := tmp_path / "a.toml")
    assert "Ms Lee" not in path.read_text()
    assert [one["alt"] for one in send(ikyd.lesson(path)).select(".stage img")] == ["A tree", "oak: Leaf 0"]
    ikyd.load_lesson(path).print(pdf := tmp_path / "a.pdf", ["worksheet"])
    assert len([*pypdfium2.PdfDocument(pdf)[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])]) == 3


def test_each_photo_crosses_to_a_student_once(write):
    paths = [write(f"{n}.jpg", photo(seed=n)) for n in range(16)]
    deck = ikyd.load_deck(
        pd.DataFrame({"name": [f"leaf {n}" for n in range(16)], "picture": paths, "odd": [0, 1] * 8})
    )
    window, frames = ikyd.play("rings", deck=deck, rings=1, secret="odd", seed=1), []
    frames.append(window.frame)
    window.observe(lambda change: frames.append(change.new), "frame")
    press_anything(window, random.Random(0), 40)
    counts = [str(frames).count(card.face.photo) for card in deck]
    assert (max(counts), sum(counts) > 5) == (1, True)


def test_a_lesson_opens_no_picture_file_and_a_table_none_outside_its_folder(write, tmp_path):
    private = write("private.jpg", photo())
    write("sent/own.jpg", photo())
    table = write(
        "sent/d.csv", f"name,picture,x\na,own.jpg,y\nb,../private.jpg,n\nc,{private},y\nd,http://x/a.jpg,n\n"
    )
    with pytest.warns(UserWarning, match="3 of its 4 pictures can’t be shown.*not in the table’s own folder"):
        assert [bool(card.face.photo) for card in ikyd.load_deck(table)] == [True, False, False, False]
    text = 'format = 1\ntitle = "T"\ndeck = "d"\nsecret = "x"\n'
    text += f"[[steps]]\nkind = 'tell'\ntext = 'a'\npicture = '{private}'\n"
    window = ikyd.lesson(write("sent/a.toml", text + 'cards = ["a", "b", "c"]'))
    assert "image/jpeg" not in str(window.frame)


@pytest.mark.parametrize(
    "jpeg", ['"/><script>', b64encode(b"<svg/>").decode(), b64encode(photo(size=(2000, 9))).decode()]
)
def test_a_photo_in_a_file_is_checked(write, jpeg):
    text = "format = 1\nheader = ['picture']\nkinds = ['text']\ncards = [['a', 'p']]\n[photos.p]\n"
    with pytest.raises(ikyd.IkydError, match="the picture “p”: it is damaged"):
        ikyd.load_deck(write("a.deck.toml", f"{text}jpeg = '{jpeg}'"))


def test_a_tell_step_takes_a_picture_in_the_maker(maker):
    send(maker, "lesson-on:shapes", "title:Mine")
    send(upload(maker, "0/tree.jpg", photo()), "note:0:alt:A tree", "secret:color = red", "save")
    first = load_lesson("mine").steps[0]
    assert (first.picture[:15], first.alt) == ("data:image/jpeg", "A tree")
    send(maker, "no-picture:0", "save")
    assert load_lesson("mine").source.photos == {}

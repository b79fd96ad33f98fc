"""Archives, backups and cartridges, made on the spot."""

import hashlib
import io
import tarfile
import zipfile
from html import escape

from PIL import Image
from reportlab.pdfgen.canvas import Canvas

# A Moodle quiz's only question, which has the id 1.
SLOT = (
    "<question_instances><question_instance><questionid>1</questionid></question_instance>"
    "</question_instances>"
)
FAR_AHEAD = 3_786_912_000  # 1 January 2090


def _bytes(content):
    return content.encode() if isinstance(content, str) else content


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def tarred(path, files):
    with tarfile.open(path, "w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(_bytes(content))
            archive.addfile(member, io.BytesIO(_bytes(content)))
    return path


def png():
    Image.new("RGB", (4, 4), "teal").save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def pdf(text):
    canvas = Canvas(content := io.BytesIO(), invariant=True)
    canvas.drawString(72, 720, text)
    canvas.save()
    return content.getvalue()


def tags(**values):
    return "".join(f"<{name}>{escape(str(value))}</{name}>" for name, value in values.items())


class Backup:
    """An activity's context is its number, and the course's is 1000."""

    def __init__(self, kind="course", site=""):
        self.site = site
        self.kind, self.sections, self.activities, self.rows = kind, {}, [], []
        self.files = {"questions.xml": "<question_categories/>"}

    def section(self, number, place, **values):
        self.sections[number] = tags(**{"number": place, "visible": 1, **values})
        return self

    def add(self, kind, number, name, inner="", section=1, module=None, **values):
        folder = f"activities/{kind}_{number}"
        listed = tags(
            moduleid=number, sectionid=section, modulename=kind, title=name, directory=folder
        )
        self.activities.append(f"<activity>{listed}</activity>")
        own = f'<{kind} id="{number}">{tags(name=name, **values)}{inner}</{kind}>'
        self.files[f"{folder}/{kind}.xml"] = f'<activity contextid="{number}">{own}</activity>'
        self.files[f"{folder}/module.xml"] = f"<module>{tags(**module or {'visible': 1})}</module>"
        return self

    def file(self, context, component, area, name, content, item=0):
        digest = hashlib.sha256(_bytes(content)).hexdigest()
        self.files[f"files/{digest[:2]}/{digest}"] = content
        place = tags(contextid=context, component=component, filearea=area, itemid=item)
        self.rows.append(
            f"<file>{place}{tags(contenthash=digest, filepath='/', filename=name)}</file>"
        )
        return self

    def members(self):
        files, listed = dict(self.files), ""
        for number, values in self.sections.items():
            files[f"sections/section_{number}/section.xml"] = f"<section>{values}</section>"
            place = tags(sectionid=number, directory=f"sections/section_{number}")
            listed += f"<section>{place}</section>"
        about = tags(original_course_fullname="Iklan Digital", original_course_contextid=1000)
        about += tags(original_site_identifier_hash=self.site)
        files["moodle_backup.xml"] = (
            f"<moodle_backup><information>{about}<details><detail><type>{self.kind}</type></detail>"
            f"</details><contents><activities>{''.join(self.activities)}</activities>"
            f"<sections>{listed}</sections></contents></information></moodle_backup>"
        )
        return files | {"files.xml": f"<files>{''.join(self.rows)}</files>"}

    def save(self, folder):
        return tarred(folder / "cadangan.mbz", self.members())


def true_question(number, text):
    """As a backup from an Indonesian site holds one whose key is “true”."""
    answers = "".join(
        f'<answer id="{number}{n}">{tags(answertext=word, fraction=n)}</answer>'
        for n, word in enumerate(["Keliru", "Betul"])
    )
    key = f"<truefalse>{tags(trueanswer=f'{number}1', falseanswer=f'{number}0')}</truefalse>"
    return (
        f'<question id="{number}">{tags(parent=0, questiontext=text, qtype="truefalse")}'
        f"<plugin><answers>{answers}</answers>{key}</plugin></question>"
    )


def resource(name, *files, kind="webcontent", inner=""):
    listed = "".join(f'<file href="{each}"/>' for each in files)
    return f'<resource identifier="{name}" type="{kind}">{listed}{inner}</resource>'


def manifest(modules, *resources):
    """`modules` has, by each module's title, its items' resources, which are their titles too."""
    outline = "".join(
        f'<item identifier="{title}"><title>{title}</title>'
        + "".join(
            f'<item identifier="i-{e}" identifierref="{e}"><title>{e}</title></item>' for e in own
        )
        + "</item>"
        for title, own in modules.items()
    )
    return (
        '<manifest xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"><organizations>'
        f'<organization><item identifier="root">{outline}</item></organization></organizations>'
        f"<resources>{''.join(resources)}</resources></manifest>"
    )

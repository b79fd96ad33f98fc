"""One short document, in the markup that each program is known to put on the clipboard."""

MARKDOWN = """\
## Menyeduh kopi

Pakai air **panas sekali** dan baca [panduan](https://example.com/kopi).

### Langkah

1. Giling biji
   - *Halus* untuk espreso
2. Tuang air

| Metode | Menit |
| --- | --- |
| Tubruk | 4 |"""

WORD = """<html xmlns:o="urn:schemas-microsoft-com:office:office"><head>
<meta name=Generator content="Microsoft Word 15">
<!--[if gte mso 9]><xml><w:WordDocument><w:View>Normal</w:View></w:WordDocument></xml><![endif]-->
<style><!-- p.MsoNormal {margin:0cm;} --></style></head><body lang=IN><!--StartFragment-->
<h1><a name="_Toc1"><span lang=IN>Menyeduh kopi</span></a><o:p></o:p></h1>
<p class=MsoNormal>Pakai air <b style='mso-bidi-font-weight:normal'>pan</b><b><span
class=SpellE>as</span> sekali </b>dan
baca <a href="https://example.com/kopi">panduan</a>.<o:p></o:p></p>
<p class=MsoNormal><o:p>&nbsp;</o:p></p>
<h2><b>Langkah</b><o:p></o:p></h2>
<p class=MsoListParagraphCxSpFirst style='text-indent:-18.0pt;mso-list:l0 level1 lfo1'><![if
!supportLists]><span><span style='mso-list:Ignore'>1.<span style='font:7.0pt "Times New Roman"'
>&nbsp;&nbsp; </span></span></span><![endif]>Giling biji<o:p></o:p></p>
<p class=MsoListParagraphCxSpMiddle style='margin-left:72.0pt;mso-list:
l0 level2 lfo1'><![if !supportLists]><span style='font-family:"Courier New"'><span
style='mso-list:Ignore'>o<span>&nbsp; </span></span></span><![endif]><i>Halus</i> untuk
espreso<o:p></o:p></p>
<p class=MsoListParagraphCxSpLast style='mso-list:l0 level1 lfo1'><![if !supportLists]><span
style='mso-list:Ignore'>2.<span>&nbsp; </span></span><![endif]>Tuang air<o:p></o:p></p>
<table class=MsoTableGrid border=1>
 <tr style='mso-yfti-irow:0'>
  <td width=301 valign=top>
  <p class=MsoNormal>Metode<o:p></o:p></p>
  </td>
  <td><p class=MsoNormal>Menit<o:p></o:p></p></td>
 </tr>
 <tr><td><p class=MsoNormal>Tubruk<o:p></o:p></p></td><td><p class=MsoNormal>4</p></td></tr>
</table><!--EndFragment--></body></html>"""

WORD_ONLINE = """<div class="OutlineElement"><p class="Paragraph" role="heading" aria-level="1"
><span class="TextRun">Menyeduh kopi</span><span class="EOP">&nbsp;</span></p></div>
<div class="OutlineElement"><p class="Paragraph"><span class="TextRun">Pakai air </span><span
class="TextRun" style="font-weight: bold;"><span class="NormalTextRun">panas sekali</span></span
><span> dan baca </span><a class="Hyperlink" href="https://example.com/kopi"><span>panduan</span
></a><span>.</span><span class="EOP">&nbsp;</span></p></div>
<div class="OutlineElement"><p role="heading" aria-level="2"><span>Langkah</span></p></div>
<div class="ListContainerWrapper"><ol start="1"><li data-aria-level="1"><p class="Paragraph"
><span>Giling biji</span></p></li></ol></div>
<div class="ListContainerWrapper"><ul><li data-aria-level="2"><p class="Paragraph"><span
style="font-style: italic;">Halus</span><span> untuk espreso</span></p></li></ul></div>
<div class="ListContainerWrapper"><ol start="2"><li data-aria-level="1"><p class="Paragraph"
><span>Tuang air</span></p></li></ol></div>
<div class="TableContainer"><table><tbody><tr><td><div><div><p>Metode</p></div></div></td><td><div
><p>Menit</p></div></td></tr><tr><td><div><p>Tubruk</p></div></td><td><div><p>4</p></div></td></tr
></tbody></table></div>"""

GOOGLE_DOCS = """<meta charset="utf-8"><b style="font-weight:normal;" id="docs-internal-guid-1"><h1
dir="ltr"><span style="font-size:20pt;font-weight:400;">Menyeduh kopi</span></h1><p dir="ltr"><span
style="font-weight:400;">Pakai air </span><span style="font-weight:700;">panas sekali</span><span
style="font-weight:400;"> dan baca </span><a
href="https://www.google.com/url?q=https://example.com/kopi&amp;sa=D"><span
style="text-decoration:underline;">panduan</span></a><span>.</span></p><br><h2><span>Langkah</span
></h2><ol><li aria-level="1"><p role="presentation"><span>Giling biji</span></p></li><ul><li
aria-level="2"><p><span style="font-style:italic;">Halus</span><span> untuk espreso</span></p></li
></ul><li aria-level="1"><p><span>Tuang air</span></p></li></ol><div dir="ltr"><table><colgroup
><col/><col/></colgroup><tbody><tr><td><p><span>Metode</span></p></td><td><p><span>Menit</span></p
></td></tr><tr><td><p><span>Tubruk</span></p></td><td><p><span>4</span></p></td></tr></tbody></table
></div></b><br class="Apple-interchange-newline">"""

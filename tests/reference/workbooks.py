# Writes workbooks/: one invented workbook as openpyxl saves it, and as LibreOffice saves it in
# three formats. Run it in this folder, with soffice on PATH.
import datetime as dt
import os
import subprocess

from openpyxl import Workbook
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from openpyxl.worksheet.table import Table

book = Workbook()
book.remove(book.active)
book.epoch = CALENDAR_MAC_1904


def sheet(name, rows, merges=(), formats={}):
    made = book.create_sheet(name)
    for row in rows:
        made.append(row)
    for cells in merges:
        made.merge_cells(cells)
    for column, code in formats.items():
        for cell in made[column][1:]:
            cell.number_format = code
    return made


shown = sheet(
    "Formats",
    [
        ["id", "share", "typed share", "size", "day", "taken", "clock", "waited", "seen", "note"],
        [7, 0.07, 7, 6.5, dt.date(2026, 3, 1), dt.datetime(2026, 3, 1, 8, 1), dt.time(14, 30),
         dt.timedelta(hours=56), True, "a  b & <c>"],
        [112, 0.123456, 50, 12, dt.date(2026, 12, 31), dt.datetime(2026, 3, 2), dt.time(0, 5, 9),
         dt.timedelta(minutes=90), False, "𠮷田\nsecond line"],
    ],
    formats={"A": "000", "B": "0%", "C": '0"%"', "D": '0.0" cm"', "E": "dd/mm/yyyy",
             "F": "dd/mm/yyyy hh:mm", "G": "hh:mm:ss", "H": "[h]:mm"},
)
shown["B2"].comment = Comment("Checked twice", "")

sheet(
    "Merged",
    [
        ["Ward 4, spring audit"],
        ["patient", "age", "Markers", None, "Sizes (cm)", None, "Left", None, "Right"],
        [None, None, "CA125", "HE4", "Lesion diameter", "Solid diameter", "seen", "cysts", "seen", "cysts"],
        ["March"],
        ["A", 62, 900, 140, 8, 3, "yes", 1, "no", 0],
        [None, None, None, None, 5, 1, "no", 0, "yes", 2],
        ["B", 40, "not done", None, 4.5, 0, "yes", 1, "no", 0],
    ],
    ["A1:J1", "A2:A3", "B2:B3", "C2:D2", "E2:F2", "G2:H2", "I2:J2", "A4:J4",
     "A5:A6", "B5:B6", "C5:C6", "D5:D6", "C7:D7"],
)

patients = [["age", "CA125", "HE4"], [54, 35, 60], [61, 1200, 140], [47, 15, 45], [70, 90, 80]]
hidden = sheet("Hidden", patients)
hidden.row_dimensions[3].hidden = hidden.row_dimensions[4].hidden = True
hidden.row_dimensions[9].hidden = True
hidden.column_dimensions["C"].hidden = True

summed = sheet("Summed", patients + [[58, "=AVERAGE(B2:B5)", 70], ["=AVERAGE(A2:A6)", "=MAX(B2:B6)"]])
chart = BarChart()
chart.add_data(Reference(summed, 2, 1, 2, 5))
summed.add_chart(chart, "F2")

table = Table(displayName="Audit", ref="A1:C6", totalsRowCount=1)
totals = [f"=SUBTOTAL(101,Audit[{name}])" for name in patients[0]]
sheet("Table", patients + [totals]).add_table(table)

strays = sheet("Strays", patients)
strays["IV2"], strays["IU3"], strays["B60000"] = " ", "x", 5

os.chdir("workbooks")
book.save("openpyxl.xlsx")
for kind in ["xlsx", "xls", "ods"]:
    subprocess.run(["soffice", "--headless", "--convert-to", kind, "--outdir", "saved", "openpyxl.xlsx"], check=True)
    os.rename(f"saved/openpyxl.{kind}", f"libreoffice.{kind}")
os.rmdir("saved")

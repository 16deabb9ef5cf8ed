"""Final scores from a spreadsheet.

`files` turns a file into rows of text, `columns` finds the headings and says what each column
holds, and `games` reads the rows beneath them.
"""

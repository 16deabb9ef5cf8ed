# Written by tools/make_advice_tables.py: do not edit.
"""The presets' advice tables, a module each so that one loads alone.

A table is cut between its lines, since the heap may have no room for it in one piece.
"""

# By scoring key.
MODULES = {
    "5,0,1000,none,0,0,1500,0,0,0,0,0,False": "classic",
    "5,0,1000,plus-1000,4000,0,1500,0,0,0,0,0,False": "ten_thousand",
    "6,0,1000,none,0,5000,1500,0,2000,1200,0,0,False": "six_dice",
    "6,0,1000,none,0,5000,1500,0,2000,1500,0,1500,False": "heirloom",
    "6,0,300,flat,0,0,0,0,1500,1500,1500,2500,False": "farkle",
}

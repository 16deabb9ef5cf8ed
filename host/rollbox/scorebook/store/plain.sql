-- What the entries come to. These tables are made afresh if they are damaged, if someone changes
-- them by hand, or if this file changes. So a change here needs no migration, and a change to how
-- they are worked out needs only a higher edition: 2. Times are Unix seconds.

CREATE TABLE people (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,  -- as it is shown
    known_as TEXT NOT NULL  -- in the edits, which no rename changes
);
CREATE TABLE names (  -- those that came with a game, or that a seat was given to
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    person INTEGER NOT NULL REFERENCES people
);
CREATE TABLE rule_sets (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    json TEXT NOT NULL
);
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    epoch INTEGER NOT NULL,  -- these three make the id that is shown, the first in hex
    number INTEGER NOT NULL,  -- 0 for a paper game
    twin INTEGER NOT NULL,
    position INTEGER NOT NULL DEFAULT 0,  -- in the order of play
    rule_set INTEGER NOT NULL REFERENCES rule_sets,
    status TEXT NOT NULL,  -- finished, abandoned, reopened or flagged
    problem TEXT,  -- why a flagged game does not add up
    deleted TEXT NOT NULL,  -- the same for games that were deleted together, or ''
    of_results INTEGER NOT NULL,  -- 1 if only its final scores are known
    dated_by TEXT NOT NULL,  -- clock, hand, day, or '' if it has no date
    earliest INTEGER NOT NULL,  -- when it can have been played
    latest INTEGER NOT NULL,
    not_before INTEGER NOT NULL DEFAULT 0,  -- the same, narrowed by its device's other games
    not_after INTEGER NOT NULL DEFAULT 0,
    day TEXT NOT NULL,  -- if only that is known
    note TEXT NOT NULL,
    device TEXT NOT NULL,
    sitting INTEGER NOT NULL,  -- the number of the first game of its power-up, or 0
    evening TEXT NOT NULL,  -- the same for games that are dated together, or ''
    synced_at INTEGER NOT NULL,
    corrected_at INTEGER NOT NULL,
    arrived TEXT NOT NULL,  -- the stamp of its first entry
    version TEXT NOT NULL,  -- the stamp of the entry that holds its moves
    digest INTEGER NOT NULL,  -- changes when it is corrected
    threw_1 INTEGER NOT NULL,  -- how often a device threw each face
    threw_2 INTEGER NOT NULL,
    threw_3 INTEGER NOT NULL,
    threw_4 INTEGER NOT NULL,
    threw_5 INTEGER NOT NULL,
    threw_6 INTEGER NOT NULL
);
CREATE INDEX games_by_id ON games (epoch, number);
CREATE TABLE seats (
    game INTEGER NOT NULL REFERENCES games,
    seat INTEGER NOT NULL,  -- from 0
    name INTEGER NOT NULL REFERENCES names,
    person INTEGER NOT NULL REFERENCES people,
    computer INTEGER NOT NULL,
    total INTEGER NOT NULL,
    place INTEGER,  -- from 1, if the game was finished
    first INTEGER NOT NULL,  -- among the game's winners, even with no opponent
    result INTEGER NOT NULL,  -- counts as a game played: of two seats that a merge joined, the better
    contest INTEGER NOT NULL,  -- a result, in a game with an opponent
    win INTEGER NOT NULL,  -- a contest that was won
    carried INTEGER NOT NULL,  -- part of the total was brought along or adjusted
    lead INTEGER,  -- of the first over the second, where that can be a record
    comeback REAL,  -- of a winner who was far behind: their chance to win at that time
    turns INTEGER NOT NULL,  -- those that count in the figures, and what they scored
    points INTEGER NOT NULL,
    best_turn INTEGER NOT NULL,
    feat_1 INTEGER NOT NULL,  -- the game's own counts: see GameKind.feats
    feat_2 INTEGER NOT NULL,
    feat_3 INTEGER NOT NULL,
    feat_4 INTEGER NOT NULL,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE TABLE ranked_turns (  -- of a game in which single turns are compared
    game INTEGER NOT NULL REFERENCES games,
    turn INTEGER NOT NULL,  -- from 0, among those
    person INTEGER NOT NULL REFERENCES people,
    score INTEGER NOT NULL,
    PRIMARY KEY (game, turn)
) WITHOUT ROWID;
CREATE TABLE versions (  -- all that a game has had, to recognise it when it comes again
    game INTEGER NOT NULL REFERENCES games,
    signature INTEGER NOT NULL,  -- of its rules and moves
    file TEXT NOT NULL,  -- that it was written in, or ''
    PRIMARY KEY (game, signature, file)
) WITHOUT ROWID;
CREATE INDEX versions_by_signature ON versions (signature);

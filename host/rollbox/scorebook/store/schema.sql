-- What is kept. A change here needs a new schema version and a migration.

CREATE TABLE entries (  -- every arrival and every edit. Rows are added, and never changed.
    id INTEGER PRIMARY KEY,
    stamp TEXT NOT NULL UNIQUE,  -- puts them in order, and is the same in every copy
    game TEXT NOT NULL,  -- a game's id without its twin's number, or ''
    kind TEXT NOT NULL,
    checksum INTEGER NOT NULL,  -- the CRC-32 of the stamp, game, kind and details
    details TEXT NOT NULL  -- JSON
);
CREATE INDEX entries_by_game ON entries (game, kind);

-- These three do not travel to another computer.
CREATE TABLE this_computer (id TEXT NOT NULL);  -- tells its clock from those of others
CREATE TABLE cursors (  -- how far each device's archive has been read
    device TEXT NOT NULL,
    epoch INTEGER NOT NULL,
    position INTEGER NOT NULL,
    tail TEXT NOT NULL,  -- the last bytes before that position, in hex
    rewinds INTEGER NOT NULL,  -- how often its flash has gone back in time
    PRIMARY KEY (device, epoch)
);
CREATE TABLE seals (part TEXT PRIMARY KEY, seal INTEGER NOT NULL);  -- to notice damage

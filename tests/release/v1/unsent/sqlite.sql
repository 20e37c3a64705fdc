PRAGMA auto_vacuum=2;
PRAGMA journal_mode=wal;
PRAGMA user_version=0;
BEGIN TRANSACTION;
CREATE TABLE audit (
        id INTEGER PRIMARY KEY AUTOINCREMENT, slug TEXT NOT NULL, at BIGINT NOT NULL, actor TEXT, link TEXT,
        action TEXT NOT NULL, target TEXT, outcome TEXT NOT NULL, code TEXT, run TEXT,
        epoch BIGINT);
INSERT INTO "audit" VALUES(1,'mwxzbrnkhwqu',1798518975319,'Anonymous','7e3b66c5dd27a636','document.create',NULL,'applied',NULL,'2db0c8cdb7b24333',0);
INSERT INTO "audit" VALUES(2,'mwxzbrnkhwqu',1798518975376,NULL,'7e3b66c5dd27a636','link.create','e7406b5a60327975','applied',NULL,'2db0c8cdb7b24333',0);
INSERT INTO "audit" VALUES(3,'mwxzbrnkhwqu',1798518979891,'Ann','e7406b5a60327975','connection.opened','e0e0d506041d9196','applied',NULL,'2db0c8cdb7b24333',0);
INSERT INTO "audit" VALUES(4,'mwxzbrnkhwqu',1798518980473,NULL,'7e3b66c5dd27a636','document.replace',NULL,'applied',NULL,'37f0493e6fec8452',1);
INSERT INTO "audit" VALUES(5,'mwxzbrnkhwqu',1798518980533,'Ann','e7406b5a60327975','connection.refused',NULL,'refused','history-replaced','37f0493e6fec8452',1);
INSERT INTO "audit" VALUES(6,'mwxzbrnkhwqu',1798518981232,'Ann','e7406b5a60327975','connection.opened','907580bfdb209b45','applied',NULL,'37f0493e6fec8452',1);
INSERT INTO "audit" VALUES(7,'mwxzbrnkhwqu',1798518981300,NULL,'7e3b66c5dd27a636','suggestion.add','nine','applied',NULL,'37f0493e6fec8452',1);
INSERT INTO "audit" VALUES(8,'mwxzbrnkhwqu',1798518982120,NULL,'7e3b66c5dd27a636','suggestion.reject','nine','applied',NULL,'37f0493e6fec8452',1);
INSERT INTO "audit" VALUES(9,'mwxzbrnkhwqu',1798518982158,'Ann','e7406b5a60327975','connection.opened','c411a3e94dc85881','applied',NULL,'37f0493e6fec8452',1);
INSERT INTO "audit" VALUES(10,'mwxzbrnkhwqu',1798518982222,'Ann','e7406b5a60327975','comment.reply',NULL,'refused','NOT_FOUND','37f0493e6fec8452',1);
INSERT INTO "audit" VALUES(11,'mwxzbrnkhwqu',1798518982318,NULL,'7e3b66c5dd27a636','comment.add','Four','applied',NULL,'37f0493e6fec8452',1);
INSERT INTO "audit" VALUES(12,'mwxzbrnkhwqu',1798518983246,'Ann','e7406b5a60327975','suggestion.add','line 3','applied',NULL,'37f0493e6fec8452',1);
INSERT INTO "audit" VALUES(13,'mwxzbrnkhwqu',1798518983979,'Ann','e7406b5a60327975','suggestion.add','line 5','applied',NULL,'37f0493e6fec8452',1);
INSERT INTO "audit" VALUES(14,'mwxzbrnkhwqu',1798518984787,'Ann','e7406b5a60327975','comment.add','Seven','applied',NULL,'37f0493e6fec8452',1);
CREATE TABLE authors (
        slug TEXT NOT NULL, revision BIGINT NOT NULL, client BIGINT NOT NULL,
        clock BIGINT NOT NULL, name TEXT NOT NULL, kind TEXT NOT NULL, link TEXT NOT NULL,
        PRIMARY KEY (slug, client, clock));
INSERT INTO "authors" VALUES('mwxzbrnkhwqu',3,4204050181984268,0,'Anonymous','human','7e3b66c5dd27a636');
CREATE TABLE documents (
        slug TEXT PRIMARY KEY, doc_id TEXT NOT NULL, title TEXT NOT NULL,
        share_state TEXT NOT NULL, run TEXT NOT NULL, epoch BIGINT NOT NULL,
        revision BIGINT NOT NULL, text_revision BIGINT NOT NULL, run_revision BIGINT NOT NULL,
        last_event BIGINT NOT NULL, created_at BIGINT NOT NULL, updated_at BIGINT NOT NULL,
        text_updated_at BIGINT NOT NULL, file_format TEXT NOT NULL, rules TEXT NOT NULL,
        editors TEXT NOT NULL);
INSERT INTO "documents" VALUES('mwxzbrnkhwqu','024d993a-c441-4ff3-8974-cce56c2cb575','Untitled','ACTIVE','37f0493e6fec8452',1,10,3,3,8,1798518975319,1798518984778,1798518980465,'{"encoding":"utf-8","bom":false,"eol":"\n"}','[]','[]');
CREATE TABLE events (
        slug TEXT NOT NULL, id BIGINT NOT NULL, type TEXT NOT NULL, data TEXT NOT NULL,
        actor TEXT NOT NULL, at BIGINT NOT NULL, acked_at BIGINT, acked_by TEXT,
        PRIMARY KEY (slug, id)) WITHOUT ROWID;
INSERT INTO "events" VALUES('mwxzbrnkhwqu',2,'document.replaced','{"run":"37f0493e6fec8452"}','Anonymous',1798518980465,NULL,NULL);
INSERT INTO "events" VALUES('mwxzbrnkhwqu',3,'suggestion.delete.added','{"markId":"12d711a04a249570","quote":"nine","content":"","by":"Anonymous"}','Anonymous',1798518981297,NULL,NULL);
INSERT INTO "events" VALUES('mwxzbrnkhwqu',4,'suggestion.rejected','{"markId":"12d711a04a249570","status":"rejected","by":"Anonymous"}','Anonymous',1798518982120,NULL,NULL);
INSERT INTO "events" VALUES('mwxzbrnkhwqu',5,'comment.added','{"markId":"58d18b38b1c68848","quote":"Four","text":"A thread","by":"Anonymous"}','Anonymous',1798518982317,NULL,NULL);
INSERT INTO "events" VALUES('mwxzbrnkhwqu',6,'suggestion.insert.added','{"markId":"d508b2e78e94e0fe","quote":"","content":" and","by":"Ann"}','Ann',1798518983244,NULL,NULL);
INSERT INTO "events" VALUES('mwxzbrnkhwqu',7,'suggestion.insert.added','{"markId":"33c41b8b18a120b6","quote":"","content":"!","by":"Ann"}','Ann',1798518983974,NULL,NULL);
INSERT INTO "events" VALUES('mwxzbrnkhwqu',8,'comment.added','{"markId":"8936506497cead08","quote":"Seven","text":"Landed unanswered","by":"Ann"}','Ann',1798518984778,NULL,NULL);
CREATE TABLE links (
        slug TEXT NOT NULL, revision BIGINT NOT NULL, id TEXT NOT NULL, token_hash TEXT NOT NULL,
        role TEXT NOT NULL, name TEXT, kind TEXT NOT NULL, created_at BIGINT NOT NULL,
        revoked INTEGER NOT NULL, PRIMARY KEY (slug, id));
INSERT INTO "links" VALUES('mwxzbrnkhwqu',1,'7e3b66c5dd27a636','7400924a3a57a78fdd6c217714f0429c0f8f063d30ebadbc18f3402f401a9d95','owner',NULL,'human',1798518975319,0);
INSERT INTO "links" VALUES('mwxzbrnkhwqu',1,'e794223c8f52dbcc','4493c565f2f517d78d14e59ab60bc0c136e0dd79866731c7d961b46f4ea8fae9','editor',NULL,'human',1798518975319,0);
INSERT INTO "links" VALUES('mwxzbrnkhwqu',2,'e7406b5a60327975','4e8d193d59ad4da371515d242b6c325cb4633b9e2b0cb5c8fe090458ccabe9ab','editor',NULL,'human',1798518975372,0);
CREATE TABLE log (slug TEXT NOT NULL, revision BIGINT NOT NULL, at BIGINT NOT NULL,
    data BLOB NOT NULL, checksum BIGINT NOT NULL, PRIMARY KEY (slug, revision)) WITHOUT ROWID;
INSERT INTO "log" VALUES('mwxzbrnkhwqu',3,1798518980465,X'',3);
INSERT INTO "log" VALUES('mwxzbrnkhwqu',4,1798518980465,X'',4);
INSERT INTO "log" VALUES('mwxzbrnkhwqu',5,1798518981297,X'',5);
INSERT INTO "log" VALUES('mwxzbrnkhwqu',6,1798518982120,X'',6);
INSERT INTO "log" VALUES('mwxzbrnkhwqu',7,1798518982317,X'',7);
INSERT INTO "log" VALUES('mwxzbrnkhwqu',8,1798518983244,X'',8);
INSERT INTO "log" VALUES('mwxzbrnkhwqu',9,1798518983974,X'',9);
INSERT INTO "log" VALUES('mwxzbrnkhwqu',10,1798518984778,X'',10);
CREATE TABLE marks (
        slug TEXT NOT NULL, revision BIGINT NOT NULL, id TEXT NOT NULL, settled INTEGER NOT NULL,
        data TEXT NOT NULL, PRIMARY KEY (slug, id));
INSERT INTO "marks" VALUES('mwxzbrnkhwqu',6,'12d711a04a249570',1,'{"id":"12d711a04a249570","kind":"delete","author":["Anonymous","human","7e3b66c5dd27a636"],"created_at":1798518981297,"quote":"nine","source":"nine","text":"Doomed","content":"","status":"rejected","resolved":false,"replies":[],"anchor":["AIyg3K378bsHLAA=","AIyg3K378bsHL0E="]}');
INSERT INTO "marks" VALUES('mwxzbrnkhwqu',7,'58d18b38b1c68848',0,'{"id":"58d18b38b1c68848","kind":"comment","author":["Anonymous","human","7e3b66c5dd27a636"],"created_at":1798518982317,"quote":"Four","source":"Four","text":"A thread","content":"","status":"pending","resolved":false,"replies":[],"anchor":["AIyg3K378bsHEAA=","AIyg3K378bsHE0E="]}');
INSERT INTO "marks" VALUES('mwxzbrnkhwqu',8,'d508b2e78e94e0fe',0,'{"id":"d508b2e78e94e0fe","kind":"insert","author":["Ann","human","e7406b5a60327975"],"created_at":1798518983244,"quote":"","source":"","text":"","content":" and","status":"pending","resolved":false,"replies":[],"anchor":["AIyg3K378bsHGEE=","AIyg3K378bsHGEE="]}');
INSERT INTO "marks" VALUES('mwxzbrnkhwqu',9,'33c41b8b18a120b6',0,'{"id":"33c41b8b18a120b6","kind":"insert","author":["Ann","human","e7406b5a60327975"],"created_at":1798518983974,"quote":"","source":"","text":"","content":"!","status":"pending","resolved":false,"replies":[],"anchor":["AIyg3K378bsHKkE=","AIyg3K378bsHKkE="]}');
INSERT INTO "marks" VALUES('mwxzbrnkhwqu',10,'8936506497cead08',0,'{"id":"8936506497cead08","kind":"comment","author":["Ann","human","e7406b5a60327975"],"created_at":1798518984778,"quote":"Seven","source":"Seven","text":"Landed unanswered","content":"","status":"pending","resolved":false,"replies":[],"anchor":["AIyg3K378bsHIAA=","AIyg3K378bsHJEE="]}');
CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "meta" VALUES('schema','1');
INSERT INTO "meta" VALUES('signing_key','9f2b888fca5c09e5c68d7426dec2e70255155bd6f4dcfc585ee9dae9a33bd1c9');
CREATE TABLE projections (slug TEXT NOT NULL, revision BIGINT NOT NULL, at BIGINT NOT NULL,
    data BLOB NOT NULL, checksum BIGINT NOT NULL, PRIMARY KEY (slug));
INSERT INTO "projections" VALUES('mwxzbrnkhwqu',3,1798518980465,X'785EF3CF4B552829CF5728C9284A4DD5E3E272CB2F2D5248CB2C4B5528CEAC00F28353CB52F3145233D3334A14F232F3804A00A8601067',2933304722);
CREATE TABLE receipts (
        slug TEXT NOT NULL, id TEXT NOT NULL, digest TEXT NOT NULL, result TEXT NOT NULL,
        at BIGINT NOT NULL, PRIMARY KEY (slug, id)) WITHOUT ROWID
    ;
INSERT INTO "receipts" VALUES('mwxzbrnkhwqu','91f2630e43a5424a83d1ea0b51994b198122e065810fde11275f92054199fcd1','16675fcb5b801718fcad3274629ab1326ef543e5adb205751f777d56e932a93c','{"results":[{"markId":"d508b2e78e94e0fe","line":3}],"eventId":6,"revision":8,"updatedAt":"2026-12-29T04:36:23.244Z"}',1798518983244);
INSERT INTO "receipts" VALUES('mwxzbrnkhwqu','98625bed89759e5c379f8a01ace1d84c7dd13c28f4383d804a17efad9dd78cad','07025ec156b995940ece8870b267ec062054330825334c33f7f3cd612d39f2a4','{"results":[{"markId":"8936506497cead08","line":5}],"eventId":8,"revision":10,"updatedAt":"2026-12-29T04:36:24.778Z"}',1798518984778);
INSERT INTO "receipts" VALUES('mwxzbrnkhwqu','fa631f5dff44db4b20ac712dea4a10a0ddb3c647b522e0364d4f9abc3926c270','43de8793deddd4c1417c7d7d8d3f5c5ff1f784c014dce7afbaf65894170a42f1','{"results":[{"markId":"33c41b8b18a120b6","line":5}],"eventId":7,"revision":9,"updatedAt":"2026-12-29T04:36:23.974Z"}',1798518983974);
CREATE TABLE set_aside (slug TEXT NOT NULL, revision BIGINT NOT NULL, at BIGINT NOT NULL,
    data BLOB NOT NULL, checksum BIGINT NOT NULL, run TEXT NOT NULL, source TEXT NOT NULL);
CREATE TABLE snapshots (slug TEXT NOT NULL, revision BIGINT NOT NULL, at BIGINT NOT NULL,
    data BLOB NOT NULL, checksum BIGINT NOT NULL, PRIMARY KEY (slug, revision));
INSERT INTO "snapshots" VALUES('mwxzbrnkhwqu',3,1798518980465,X'785E63627CFCE25D6353430307032323476E6251764A7E791E2363CF823B6B7F7FDCCDCED0029737F2CF4B552829CF5728C9284A4DD5E3E272CB2F2D5248CB2C4B5528CEAC00F28353CB52F3145233D3334A14F232F3804AE0863332300200D0152841',3357252807);
CREATE TABLE versions (
        slug TEXT NOT NULL, id TEXT NOT NULL, name TEXT, revision BIGINT NOT NULL,
        at BIGINT NOT NULL, authors TEXT NOT NULL, data BLOB NOT NULL,
        PRIMARY KEY (slug, id));
INSERT INTO "versions" VALUES('mwxzbrnkhwqu','51a68206def1c79c',NULL,3,1798518980465,'["Anonymous"]',X'785EF3CF4B552829CF5728C9284A4DD5E3E272CB2F2D5248CB2C4B5528CEAC00F28353CB52F3145233D3334A14F232F3804A00A8601067');
CREATE INDEX marks_by_revision ON marks (slug, revision);
CREATE INDEX audit_by_document ON audit (slug, id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('audit',14);
COMMIT;

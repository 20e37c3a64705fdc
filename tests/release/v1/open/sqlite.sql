PRAGMA auto_vacuum=2;
PRAGMA journal_mode=wal;
PRAGMA user_version=0;
BEGIN TRANSACTION;
CREATE TABLE audit (
        id INTEGER PRIMARY KEY AUTOINCREMENT, slug TEXT NOT NULL, at BIGINT NOT NULL, actor TEXT, link TEXT,
        action TEXT NOT NULL, target TEXT, outcome TEXT NOT NULL, code TEXT, run TEXT,
        epoch BIGINT);
INSERT INTO "audit" VALUES(1,'eytaxzpr3xvp',1798518974033,'resting.md','05ad4ccd3e14a00b','document.create',NULL,'applied',NULL,'4d01f36f61050fc9',0);
INSERT INTO "audit" VALUES(2,'eytaxzpr3xvp',1798518974072,NULL,'05ad4ccd3e14a00b','link.create','7a4673a263e861b6','applied',NULL,'4d01f36f61050fc9',0);
INSERT INTO "audit" VALUES(3,'eytaxzpr3xvp',1798518974198,'resting.md','7a4673a263e861b6','connection.opened','8a7cbe92b1359db5','applied',NULL,'4d01f36f61050fc9',0);
INSERT INTO "audit" VALUES(4,'eytaxzpr3xvp',1798518974789,NULL,'05ad4ccd3e14a00b','comment.add','😀','applied',NULL,'4d01f36f61050fc9',0);
INSERT INTO "audit" VALUES(5,'eytaxzpr3xvp',1798518974816,NULL,'05ad4ccd3e14a00b','text.replace','Middle','applied',NULL,'4d01f36f61050fc9',0);
INSERT INTO "audit" VALUES(6,'6vt3x3uztr9v',1798518982773,'sending.md','b3a833ef9e9f087b','document.create',NULL,'applied',NULL,'204b9a34304ff832',0);
INSERT INTO "audit" VALUES(7,'6vt3x3uztr9v',1798518982820,NULL,'b3a833ef9e9f087b','link.create','e477672cb93130e9','applied',NULL,'204b9a34304ff832',0);
INSERT INTO "audit" VALUES(8,'6vt3x3uztr9v',1798518982959,'sending.md','e477672cb93130e9','connection.opened','8dab923c93fc61a8','applied',NULL,'204b9a34304ff832',0);
INSERT INTO "audit" VALUES(9,'6vt3x3uztr9v',1798518983024,NULL,'b3a833ef9e9f087b','comment.add','😀','applied',NULL,'204b9a34304ff832',0);
INSERT INTO "audit" VALUES(10,'6vt3x3uztr9v',1798518983169,'sending.md','e477672cb93130e9','version.create',NULL,'applied',NULL,'204b9a34304ff832',0);
INSERT INTO "audit" VALUES(11,'d8cmw4z2hsmw',1798518989096,'writing.md','290114145bf705da','document.create',NULL,'applied',NULL,'9b81534ce2bbf813',0);
INSERT INTO "audit" VALUES(12,'d8cmw4z2hsmw',1798518989112,NULL,'290114145bf705da','link.create','1c55ac5fad5264fa','applied',NULL,'9b81534ce2bbf813',0);
INSERT INTO "audit" VALUES(13,'d8cmw4z2hsmw',1798518989238,'writing.md','1c55ac5fad5264fa','connection.opened','36c41b27152cd14f','applied',NULL,'9b81534ce2bbf813',0);
INSERT INTO "audit" VALUES(14,'d8cmw4z2hsmw',1798518989312,NULL,'290114145bf705da','comment.add','😀','applied',NULL,'9b81534ce2bbf813',0);
INSERT INTO "audit" VALUES(15,'d8cmw4z2hsmw',1798518989330,NULL,'290114145bf705da','text.replace','Middle','applied',NULL,'9b81534ce2bbf813',0);
CREATE TABLE authors (
        slug TEXT NOT NULL, revision BIGINT NOT NULL, client BIGINT NOT NULL,
        clock BIGINT NOT NULL, name TEXT NOT NULL, kind TEXT NOT NULL, link TEXT NOT NULL,
        PRIMARY KEY (slug, client, clock));
INSERT INTO "authors" VALUES('eytaxzpr3xvp',1,2370355399623504,0,'resting.md','human','05ad4ccd3e14a00b');
INSERT INTO "authors" VALUES('eytaxzpr3xvp',4,1128992240268083,0,'Anonymous','human','05ad4ccd3e14a00b');
INSERT INTO "authors" VALUES('6vt3x3uztr9v',1,4072170485960400,0,'sending.md','human','b3a833ef9e9f087b');
INSERT INTO "authors" VALUES('d8cmw4z2hsmw',1,4170750850518937,0,'writing.md','human','290114145bf705da');
INSERT INTO "authors" VALUES('d8cmw4z2hsmw',4,5554076180357170,0,'Anonymous','human','290114145bf705da');
CREATE TABLE documents (
        slug TEXT PRIMARY KEY, doc_id TEXT NOT NULL, title TEXT NOT NULL,
        share_state TEXT NOT NULL, run TEXT NOT NULL, epoch BIGINT NOT NULL,
        revision BIGINT NOT NULL, text_revision BIGINT NOT NULL, run_revision BIGINT NOT NULL,
        last_event BIGINT NOT NULL, created_at BIGINT NOT NULL, updated_at BIGINT NOT NULL,
        text_updated_at BIGINT NOT NULL, file_format TEXT NOT NULL, rules TEXT NOT NULL,
        editors TEXT NOT NULL);
INSERT INTO "documents" VALUES('eytaxzpr3xvp','7c1e77eb-3622-4753-93c9-2ac07eae2cca','resting.md','ACTIVE','4d01f36f61050fc9',0,4,4,1,3,1798518974033,1798518974814,1798518974814,'{"encoding":"utf-8","bom":true,"eol":"\r\n"}','[]','["Anonymous"]');
INSERT INTO "documents" VALUES('6vt3x3uztr9v','236868c7-ee55-4782-819b-a78fdc1aa32d','sending.md','ACTIVE','204b9a34304ff832',0,3,1,1,2,1798518982773,1798518983021,1798518982774,'{"encoding":"utf-8","bom":true,"eol":"\r\n"}','[]','[]');
INSERT INTO "documents" VALUES('d8cmw4z2hsmw','43d4bca0-c04e-456f-9c5e-ff3cc6a410e8','writing.md','ACTIVE','9b81534ce2bbf813',0,4,4,1,3,1798518989096,1798518989328,1798518989328,'{"encoding":"utf-8","bom":true,"eol":"\r\n"}','[]','["Anonymous"]');
CREATE TABLE events (
        slug TEXT NOT NULL, id BIGINT NOT NULL, type TEXT NOT NULL, data TEXT NOT NULL,
        actor TEXT NOT NULL, at BIGINT NOT NULL, acked_at BIGINT, acked_by TEXT,
        PRIMARY KEY (slug, id)) WITHOUT ROWID;
INSERT INTO "events" VALUES('6vt3x3uztr9v',1,'document.created','{"title":"sending.md"}','sending.md',1798518982774,NULL,NULL);
INSERT INTO "events" VALUES('6vt3x3uztr9v',2,'comment.added','{"markId":"1fcba331eb6bf45a","quote":"\ud83d\ude00","text":"A comment","by":"Anonymous"}','Anonymous',1798518983021,NULL,NULL);
INSERT INTO "events" VALUES('d8cmw4z2hsmw',1,'document.created','{"title":"writing.md"}','writing.md',1798518989097,NULL,NULL);
INSERT INTO "events" VALUES('d8cmw4z2hsmw',2,'comment.added','{"markId":"f9c7470f18bce265","quote":"\ud83d\ude00","text":"A comment","by":"Anonymous"}','Anonymous',1798518989307,NULL,NULL);
INSERT INTO "events" VALUES('d8cmw4z2hsmw',3,'agent.edit','{"operations":[{"type":"text.replace"}],"by":"Anonymous"}','Anonymous',1798518989328,NULL,NULL);
INSERT INTO "events" VALUES('eytaxzpr3xvp',1,'document.created','{"title":"resting.md"}','resting.md',1798518974034,NULL,NULL);
INSERT INTO "events" VALUES('eytaxzpr3xvp',2,'comment.added','{"markId":"ff413ccf8acb71c2","quote":"\ud83d\ude00","text":"A comment","by":"Anonymous"}','Anonymous',1798518974788,NULL,NULL);
INSERT INTO "events" VALUES('eytaxzpr3xvp',3,'agent.edit','{"operations":[{"type":"text.replace"}],"by":"Anonymous"}','Anonymous',1798518974814,NULL,NULL);
CREATE TABLE links (
        slug TEXT NOT NULL, revision BIGINT NOT NULL, id TEXT NOT NULL, token_hash TEXT NOT NULL,
        role TEXT NOT NULL, name TEXT, kind TEXT NOT NULL, created_at BIGINT NOT NULL,
        revoked INTEGER NOT NULL, PRIMARY KEY (slug, id));
INSERT INTO "links" VALUES('eytaxzpr3xvp',1,'05ad4ccd3e14a00b','f87f581ad70688d1ad24796feb68f24d3fca7bdea625e8f0e0bca25d5f6406f8','owner',NULL,'human',1798518974033,0);
INSERT INTO "links" VALUES('eytaxzpr3xvp',1,'2e69f3e386d4a29d','ea8bbd443e9bdcbb4452b45f23e059088954b1eed23bb9ef09657e8c630a3948','editor',NULL,'human',1798518974033,0);
INSERT INTO "links" VALUES('eytaxzpr3xvp',2,'7a4673a263e861b6','13ecb7036fce40320cfe25f4e72f66b1081e3196ad47b8f8b02eca2ff568eb11','editor','resting.md','human',1798518974072,0);
INSERT INTO "links" VALUES('6vt3x3uztr9v',1,'b3a833ef9e9f087b','a094ceac7abb2ac85107ceac96776cb08d617b917bf9b3d44622f2e0a5582ad6','owner',NULL,'human',1798518982773,0);
INSERT INTO "links" VALUES('6vt3x3uztr9v',1,'02d73e9ba84fc6d7','46c62542a5de27812aa09fde70f3fbcb4bf05c6852831a2c4d2acb3cc1ec7cfc','editor',NULL,'human',1798518982773,0);
INSERT INTO "links" VALUES('6vt3x3uztr9v',2,'e477672cb93130e9','25aa3bd153aec0f032a4177bd7a63d7d3482d7ee4001e4cdd82a24705d4ba339','editor','sending.md','human',1798518982813,0);
INSERT INTO "links" VALUES('d8cmw4z2hsmw',1,'290114145bf705da','387f8371188acc2aae59e03ad0e5db24c469738d6869bb5b0cd304a3cadab8c3','owner',NULL,'human',1798518989096,0);
INSERT INTO "links" VALUES('d8cmw4z2hsmw',1,'04e683d9dd1291de','d23bb97cdd2c3d24e5aa6bd813cdb82acdc64ef44c478c00a8c1389da7a16df4','editor',NULL,'human',1798518989096,0);
INSERT INTO "links" VALUES('d8cmw4z2hsmw',2,'1c55ac5fad5264fa','770a0184a543a0004b2589cb62cffd1a9efdc04290ea872dcb41f4bbdceaf268','editor','writing.md','human',1798518989112,0);
CREATE TABLE log (slug TEXT NOT NULL, revision BIGINT NOT NULL, at BIGINT NOT NULL,
    data BLOB NOT NULL, checksum BIGINT NOT NULL, PRIMARY KEY (slug, revision)) WITHOUT ROWID;
INSERT INTO "log" VALUES('6vt3x3uztr9v',1,1798518982774,X'',1);
INSERT INTO "log" VALUES('6vt3x3uztr9v',2,1798518982813,X'',2);
INSERT INTO "log" VALUES('6vt3x3uztr9v',3,1798518983021,X'',3);
INSERT INTO "log" VALUES('d8cmw4z2hsmw',1,1798518989097,X'',1);
INSERT INTO "log" VALUES('d8cmw4z2hsmw',2,1798518989112,X'',2);
INSERT INTO "log" VALUES('d8cmw4z2hsmw',3,1798518989307,X'',3);
INSERT INTO "log" VALUES('d8cmw4z2hsmw',4,1798518989328,X'0101B2C0A48EF2ECEE0900C4999F91D7E9A8B40715999F91D7E9A8B40716074368616E67656401999F91D7E9A8B407011006',821917160);
INSERT INTO "log" VALUES('eytaxzpr3xvp',1,1798518974034,X'',1);
INSERT INTO "log" VALUES('eytaxzpr3xvp',2,1798518974072,X'',2);
INSERT INTO "log" VALUES('eytaxzpr3xvp',3,1798518974788,X'',3);
INSERT INTO "log" VALUES('eytaxzpr3xvp',4,1798518974814,X'0101B3E6BDEBFFD9800200C4D086D8FCB5FA9A0415D086D8FCB5FA9A0416074368616E67656401D086D8FCB5FA9A04011006',4018341923);
CREATE TABLE marks (
        slug TEXT NOT NULL, revision BIGINT NOT NULL, id TEXT NOT NULL, settled INTEGER NOT NULL,
        data TEXT NOT NULL, PRIMARY KEY (slug, id));
INSERT INTO "marks" VALUES('eytaxzpr3xvp',3,'ff413ccf8acb71c2',0,'{"id":"ff413ccf8acb71c2","kind":"comment","author":["Anonymous","human","05ad4ccd3e14a00b"],"created_at":1798518974788,"quote":"\ud83d\ude00","source":"\ud83d\ude00","text":"A comment","content":"","status":"pending","resolved":false,"replies":[],"anchor":["ANCG2Py1+poEBgA=","ANCG2Py1+poEB0E="]}');
INSERT INTO "marks" VALUES('6vt3x3uztr9v',3,'1fcba331eb6bf45a',0,'{"id":"1fcba331eb6bf45a","kind":"comment","author":["Anonymous","human","b3a833ef9e9f087b"],"created_at":1798518983021,"quote":"\ud83d\ude00","source":"\ud83d\ude00","text":"A comment","content":"","status":"pending","resolved":false,"replies":[],"anchor":["ANCdn5rh850HBgA=","ANCdn5rh850HB0E="]}');
INSERT INTO "marks" VALUES('d8cmw4z2hsmw',3,'f9c7470f18bce265',0,'{"id":"f9c7470f18bce265","kind":"comment","author":["Anonymous","human","290114145bf705da"],"created_at":1798518989307,"quote":"\ud83d\ude00","source":"\ud83d\ude00","text":"A comment","content":"","status":"pending","resolved":false,"replies":[],"anchor":["AJmfkdfpqLQHBgA=","AJmfkdfpqLQHB0E="]}');
CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "meta" VALUES('schema','1');
INSERT INTO "meta" VALUES('signing_key','63922bdb7e44b343e9adcc8749ff7efddac3c4336f516fd9a5cefdae8d11e090');
CREATE TABLE projections (slug TEXT NOT NULL, revision BIGINT NOT NULL, at BIGINT NOT NULL,
    data BLOB NOT NULL, checksum BIGINT NOT NULL, PRIMARY KEY (slug));
INSERT INTO "projections" VALUES('eytaxzpr3xvp',1,1798518974034,X'785E73CB2C2A2E51F8307F4683424E665EAA1E17976F664A4A4E2A8CE793089486C8000060DC0EC7',2596810738);
INSERT INTO "projections" VALUES('6vt3x3uztr9v',1,1798518982774,X'785E73CB2C2A2E51F8307F4683424E665EAA1E17976F664A4A4E2A8CE793089486C8000060DC0EC7',2596810738);
INSERT INTO "projections" VALUES('d8cmw4z2hsmw',1,1798518989097,X'785E73CB2C2A2E51F8307F4683424E665EAA1E17976F664A4A4E2A8CE793089486C8000060DC0EC7',2596810738);
CREATE TABLE receipts (
        slug TEXT NOT NULL, id TEXT NOT NULL, digest TEXT NOT NULL, result TEXT NOT NULL,
        at BIGINT NOT NULL, PRIMARY KEY (slug, id)) WITHOUT ROWID
    ;
CREATE TABLE set_aside (slug TEXT NOT NULL, revision BIGINT NOT NULL, at BIGINT NOT NULL,
    data BLOB NOT NULL, checksum BIGINT NOT NULL, run TEXT NOT NULL, source TEXT NOT NULL);
CREATE TABLE snapshots (slug TEXT NOT NULL, revision BIGINT NOT NULL, at BIGINT NOT NULL,
    data BLOB NOT NULL, checksum BIGINT NOT NULL, PRIMARY KEY (slug, revision));
INSERT INTO "snapshots" VALUES('eytaxzpr3xvp',1,1798518974034,X'785E6362ECED5C3EA1B1A181838191912337B1283B25BF3C8F91F142DB8D3F5B7FCD62616881CB6BBB65161597287C983FA3412127332F558F8BCB373325252715C6F349044A4364E0A63232300200564223E4',2997423106);
INSERT INTO "snapshots" VALUES('6vt3x3uztr9v',1,1798518982774,X'785E6362DC32EBD9DAA686060E0646468EDCC4A2EC94FCF23C46C60B73E7CF7AF8792E3B430B5C5EDB2DB3A8B844E1C3FC190D0A399979A97A5C5CBE99292939A9309E4F22501A22033795918111009EEF254A',2622797496);
INSERT INTO "snapshots" VALUES('d8cmw4z2hsmw',1,1798518989097,X'785E63623C7E66E3A9C686060E0646468EDCC4A2EC94FCF23C46C699F3275E7FB9620B3B430B5C5EDB2DB3A8B844E1C3FC190D0A399979A97A5C5CBE99292939A9309E4F22501A2203379591811100ADE4259C',2235933389);
CREATE TABLE versions (
        slug TEXT NOT NULL, id TEXT NOT NULL, name TEXT, revision BIGINT NOT NULL,
        at BIGINT NOT NULL, authors TEXT NOT NULL, data BLOB NOT NULL,
        PRIMARY KEY (slug, id));
INSERT INTO "versions" VALUES('eytaxzpr3xvp','1b919385facd122f',NULL,1,1798518974034,'["resting.md"]',X'785E73CB2C2A2E51F8307F4683424E665EAA1E17976F664A4A4E2A8CE793089486C8000060DC0EC7');
INSERT INTO "versions" VALUES('6vt3x3uztr9v','1d2fc966690f4106',NULL,1,1798518982774,'["sending.md"]',X'785E73CB2C2A2E51F8307F4683424E665EAA1E17976F664A4A4E2A8CE793089486C8000060DC0EC7');
INSERT INTO "versions" VALUES('d8cmw4z2hsmw','004289c2690cb20c',NULL,1,1798518989097,'["writing.md"]',X'785E73CB2C2A2E51F8307F4683424E665EAA1E17976F664A4A4E2A8CE793089486C8000060DC0EC7');
CREATE INDEX marks_by_revision ON marks (slug, revision);
CREATE INDEX audit_by_document ON audit (slug, id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('audit',15);
COMMIT;

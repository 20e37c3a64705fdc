SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.audit (
    id bigint NOT NULL,
    slug text NOT NULL,
    at bigint NOT NULL,
    actor text,
    link text,
    action text NOT NULL,
    target text,
    outcome text NOT NULL,
    code text,
    run text,
    epoch bigint
);
CREATE SEQUENCE public.audit_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.audit_id_seq OWNED BY public.audit.id;
CREATE TABLE public.authors (
    slug text NOT NULL,
    revision bigint NOT NULL,
    client bigint NOT NULL,
    clock bigint NOT NULL,
    name text NOT NULL,
    kind text NOT NULL,
    link text NOT NULL
);
CREATE TABLE public.documents (
    slug text NOT NULL,
    doc_id text NOT NULL,
    title text NOT NULL,
    share_state text NOT NULL,
    run text NOT NULL,
    epoch bigint NOT NULL,
    revision bigint NOT NULL,
    text_revision bigint NOT NULL,
    run_revision bigint NOT NULL,
    last_event bigint NOT NULL,
    created_at bigint NOT NULL,
    updated_at bigint NOT NULL,
    text_updated_at bigint NOT NULL,
    file_format text NOT NULL,
    rules text NOT NULL,
    editors text NOT NULL
);
CREATE TABLE public.events (
    slug text NOT NULL,
    id bigint NOT NULL,
    type text NOT NULL,
    data text NOT NULL,
    actor text NOT NULL,
    at bigint NOT NULL,
    acked_at bigint,
    acked_by text
);
CREATE TABLE public.last_commits (
    connection bigint NOT NULL,
    number bigint NOT NULL,
    at timestamp with time zone NOT NULL
);
CREATE TABLE public.links (
    slug text NOT NULL,
    revision bigint NOT NULL,
    id text NOT NULL,
    token_hash text NOT NULL,
    role text NOT NULL,
    name text,
    kind text NOT NULL,
    created_at bigint NOT NULL,
    revoked integer NOT NULL
);
CREATE TABLE public.log (
    slug text NOT NULL,
    revision bigint NOT NULL,
    at bigint NOT NULL,
    data bytea NOT NULL,
    checksum bigint NOT NULL
);
CREATE TABLE public.marks (
    slug text NOT NULL,
    revision bigint NOT NULL,
    id text NOT NULL,
    settled integer NOT NULL,
    data text NOT NULL
);
CREATE TABLE public.meta (
    name text NOT NULL,
    value text NOT NULL
);
CREATE TABLE public.projections (
    slug text NOT NULL,
    revision bigint NOT NULL,
    at bigint NOT NULL,
    data bytea NOT NULL,
    checksum bigint NOT NULL
);
CREATE TABLE public.receipts (
    slug text NOT NULL,
    id text NOT NULL,
    digest text NOT NULL,
    result text NOT NULL,
    at bigint NOT NULL
);
CREATE TABLE public.set_aside (
    slug text NOT NULL,
    revision bigint NOT NULL,
    at bigint NOT NULL,
    data bytea NOT NULL,
    checksum bigint NOT NULL,
    run text NOT NULL,
    source text NOT NULL
);
CREATE TABLE public.snapshots (
    slug text NOT NULL,
    revision bigint NOT NULL,
    at bigint NOT NULL,
    data bytea NOT NULL,
    checksum bigint NOT NULL
);
CREATE TABLE public.versions (
    slug text NOT NULL,
    id text NOT NULL,
    name text,
    revision bigint NOT NULL,
    at bigint NOT NULL,
    authors text NOT NULL,
    data bytea NOT NULL
);
ALTER TABLE ONLY public.audit ALTER COLUMN id SET DEFAULT nextval('public.audit_id_seq'::regclass);
INSERT INTO public.audit VALUES (1, '3ckv29e6mzuy', 1798512643873, 'Anonymous', '49682a7e4150c952', 'document.create', NULL, 'applied', NULL, 'ec14db3576e8541c', 0);
INSERT INTO public.audit VALUES (2, '3ckv29e6mzuy', 1798512643999, 'Anonymous', '49682a7e4150c952', 'connection.opened', 'b570aa3aa13faa38', 'applied', NULL, 'ec14db3576e8541c', 0);
INSERT INTO public.audit VALUES (3, '7pysz8vsesbr', 1798512644223, 'Anonymous', '8df39252dd5a545b', 'document.create', NULL, 'applied', NULL, '0d3d9da2be47505a', 0);
INSERT INTO public.audit VALUES (4, '7pysz8vsesbr', 1798512644394, NULL, '8df39252dd5a545b', 'comment.add', 'damage', 'applied', NULL, '0d3d9da2be47505a', 0);
INSERT INTO public.audit VALUES (5, '7pysz8vsesbr', 1798512644486, NULL, '8df39252dd5a545b', 'text.replace', 'Before', 'applied', NULL, '0d3d9da2be47505a', 0);
INSERT INTO public.audit VALUES (6, '7pysz8vsesbr', 1798519848572, NULL, '8df39252dd5a545b', 'comment.add', NULL, 'refused', 'PROJECTION_STALE', '0d3d9da2be47505a', 0);
INSERT INTO public.audit VALUES (7, '7pysz8vsesbr', 1798519848610, NULL, '8df39252dd5a545b', 'document.replace', NULL, 'applied', NULL, '34f30dc0a275e853', 1);
INSERT INTO public.audit VALUES (8, '3ckv29e6mzuy', 1798519848645, 'Anonymous', '49682a7e4150c952', 'connection.opened', 'ea60cf754e8381cf', 'applied', NULL, 'ec14db3576e8541c', 0);
INSERT INTO public.audit VALUES (9, 'b4rjzb64bdip', 1798519848677, 'Anonymous', '7ed8023a3dbe5810', 'document.create', NULL, 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (10, 'b4rjzb64bdip', 1798519848707, NULL, '7ed8023a3dbe5810', 'link.create', '95531ae609e5b691', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (11, 'b4rjzb64bdip', 1798519848732, NULL, '7ed8023a3dbe5810', 'link.create', '8934dbf0759f0143', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (12, 'b4rjzb64bdip', 1798519848748, NULL, '7ed8023a3dbe5810', 'link.create', '8c64d18d33368ef4', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (13, 'b4rjzb64bdip', 1798519848765, NULL, '7ed8023a3dbe5810', 'link.create', 'caf81ae3f1f00f80', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (14, 'b4rjzb64bdip', 1798519848779, NULL, '7ed8023a3dbe5810', 'link.create', 'fee72e2e46e50c89', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (15, 'b4rjzb64bdip', 1798519848798, NULL, '7ed8023a3dbe5810', 'link.create', '47bf3455119a627b', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (16, 'b4rjzb64bdip', 1798519848816, NULL, '7ed8023a3dbe5810', 'link.create', '25714dc83f757012', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (17, 'b4rjzb64bdip', 1798519848835, NULL, '7ed8023a3dbe5810', 'link.create', '22a4985642bb1b34', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (18, 'b4rjzb64bdip', 1798519848865, NULL, '7ed8023a3dbe5810', 'link.create', '883f3e7af8c1d38f', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (19, 'b4rjzb64bdip', 1798519848887, 'Zoë', '8934dbf0759f0143', 'comment.add', '👩‍👩‍👧 on Friday', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (20, 'b4rjzb64bdip', 1798519848910, 'Writer', '25714dc83f757012', 'suggestion.add', 'Alpha', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (21, 'b4rjzb64bdip', 1798519848945, 'Writer', '25714dc83f757012', 'comment.reply', '👩‍👩‍👧 on Friday', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (22, 'b4rjzb64bdip', 1798519848972, 'Ann', '8c64d18d33368ef4', 'comment.reply', '👩‍👩‍👧 on Friday', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (23, 'b4rjzb64bdip', 1798519848999, 'Zoë', '8934dbf0759f0143', 'comment.reply', 'Alpha', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (24, 'b4rjzb64bdip', 1798519849036, 'Writer', '25714dc83f757012', 'comment.add', NULL, 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (25, 'b4rjzb64bdip', 1798519849062, 'Ann', '8c64d18d33368ef4', 'comment.add', NULL, 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (26, 'b4rjzb64bdip', 1798519849093, 'Ann', '8c64d18d33368ef4', 'comment.resolve', NULL, 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (27, 'b4rjzb64bdip', 1798519849120, 'Ann', '8c64d18d33368ef4', 'comment.add', 'café', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (28, 'b4rjzb64bdip', 1798519849149, 'Ann', '8c64d18d33368ef4', 'comment.resolve', 'café', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (29, 'b4rjzb64bdip', 1798519849167, 'Ann', '8c64d18d33368ef4', 'comment.unresolve', 'café', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (30, 'b4rjzb64bdip', 1798519849182, 'Zoë', '8934dbf0759f0143', 'suggestion.add', 'gamma', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (31, 'b4rjzb64bdip', 1798519849200, 'Zoë', '8934dbf0759f0143', 'suggestion.modify', 'gamma', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (32, 'b4rjzb64bdip', 1798519849219, 'Ann', '8c64d18d33368ef4', 'suggestion.add', 'delta', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (33, 'b4rjzb64bdip', 1798519849238, 'Writer', '25714dc83f757012', 'suggestion.add', 'two', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (34, 'b4rjzb64bdip', 1798519849262, 'Ann', '8c64d18d33368ef4', 'suggestion.accept', 'two', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (35, 'b4rjzb64bdip', 1798519849285, 'Writer', '25714dc83f757012', 'suggestion.add', 'three', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (36, 'b4rjzb64bdip', 1798519849305, 'Ann', '8c64d18d33368ef4', 'suggestion.reject', 'three', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (37, 'b4rjzb64bdip', 1798519849321, 'Writer', '25714dc83f757012', 'suggestion.add', 'four', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (38, 'b4rjzb64bdip', 1798519849341, 'Ann', '8c64d18d33368ef4', 'suggestion.withdraw', 'four', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (39, 'b4rjzb64bdip', 1798519849365, 'Writer', '25714dc83f757012', 'suggestion.add', 'five', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (40, 'b4rjzb64bdip', 1798519849384, 'Zoë', '8934dbf0759f0143', 'comment.add', 'Doomed', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (41, 'b4rjzb64bdip', 1798519849415, 'Zoë', '8934dbf0759f0143', 'suggestion.add', 'words', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (42, 'b4rjzb64bdip', 1798519849450, 'Zoë', '8934dbf0759f0143', 'suggestion.add', 'Shifting sands', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (43, 'b4rjzb64bdip', 1798519849486, 'Ann', '8c64d18d33368ef4', 'edit.apply', 'Doomed words. ', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (44, 'b4rjzb64bdip', 1798519849519, 'Writer', '25714dc83f757012', 'edit.apply', 'line 9', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (45, 'b4rjzb64bdip', 1798519849542, NULL, '7ed8023a3dbe5810', 'version.create', 'c9ff0e7259d89038', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (46, 'b4rjzb64bdip', 1798519849583, 'Ann', '8c64d18d33368ef4', 'connection.opened', 'bd01f51179df7a80', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (47, 'b4rjzb64bdip', 1798519852538, NULL, '7ed8023a3dbe5810', 'version.create', 'e36ad1d4b6e5f23c', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (48, 'b4rjzb64bdip', 1798519852570, 'Gone', '883f3e7af8c1d38f', 'rewrite.apply', 'Plan', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (49, 'b4rjzb64bdip', 1798519852594, 'Ann', '8c64d18d33368ef4', 'version.restore', 'version e36ad1d4b6e5f23c; Scheme', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (50, 'b4rjzb64bdip', 1798519852628, 'Writer', '25714dc83f757012', 'text.replace', 'first', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (51, 'b4rjzb64bdip', 1798519852667, 'Zoë', '8934dbf0759f0143', 'comment.add', 'Legal', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (52, 'b4rjzb64bdip', 1798519852711, 'Ann', '8c64d18d33368ef4', 'version.create', '1844637c8555e948', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (53, 'b4rjzb64bdip', 1798519852765, 'ai:Writer', '25714dc83f757012', 'block.insert', 'line 1', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (54, 'b4rjzb64bdip', 1798519852808, NULL, '7ed8023a3dbe5810', 'document.title', NULL, 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (55, 'b4rjzb64bdip', 1798519852837, 'Writer', '25714dc83f757012', 'presence', NULL, 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (56, 'b4rjzb64bdip', 1798519852866, 'Zoë', '8934dbf0759f0143', 'review.request', NULL, 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (57, 'b4rjzb64bdip', 1798519852899, 'Writer', '25714dc83f757012', 'review.finish', NULL, 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (58, 'b4rjzb64bdip', 1798519852936, 'Writer', '25714dc83f757012', 'events.ack', NULL, 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (59, 'b4rjzb64bdip', 1798519852969, NULL, '7ed8023a3dbe5810', 'policy.set', 'legal; narrow', 'applied', NULL, '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (60, 'b4rjzb64bdip', 1798519852996, 'Writer', '25714dc83f757012', 'text.replace', 'No w', 'refused', 'POLICY_DENIED', '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (61, 'b4rjzb64bdip', 1798519853021, 'Zoë', '8934dbf0759f0143', 'text.replace', NULL, 'refused', 'FORBIDDEN', '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (63, 'b4rjzb64bdip', 1798519853073, NULL, '7ed8023a3dbe5810', 'link.change', '22a4985642bb1b34', 'applied', NULL, '738b62e105ff9f73', 1);
INSERT INTO public.audit VALUES (64, 'b4rjzb64bdip', 1798519853107, NULL, '7ed8023a3dbe5810', 'link.revoke', '883f3e7af8c1d38f', 'applied', NULL, '738b62e105ff9f73', 2);
INSERT INTO public.audit VALUES (65, 'b4rjzb64bdip', 1798519853125, NULL, '7ed8023a3dbe5810', 'sessions.reset', NULL, 'applied', NULL, '738b62e105ff9f73', 3);
INSERT INTO public.audit VALUES (67, 'mvjwcixqy9jj', 1798519853187, NULL, '2ba14338d9d8d28a', 'comment.add', 'Stays', 'applied', NULL, '5f5ab735939a1714', 0);
INSERT INTO public.audit VALUES (68, 'mvjwcixqy9jj', 1798519853209, NULL, '2ba14338d9d8d28a', 'comment.add', 'Goes', 'applied', NULL, '5f5ab735939a1714', 0);
INSERT INTO public.audit VALUES (69, 'mvjwcixqy9jj', 1798519853223, NULL, '2ba14338d9d8d28a', 'document.pause', NULL, 'applied', NULL, '5f5ab735939a1714', 1);
INSERT INTO public.audit VALUES (70, 'mvjwcixqy9jj', 1798519853241, NULL, '2ba14338d9d8d28a', 'document.resume', NULL, 'applied', NULL, '5f5ab735939a1714', 2);
INSERT INTO public.audit VALUES (71, 'mvjwcixqy9jj', 1798519853255, NULL, '2ba14338d9d8d28a', 'document.pause', NULL, 'applied', NULL, '5f5ab735939a1714', 3);
INSERT INTO public.audit VALUES (73, 'xspw7n7mnh2r', 1798519853341, NULL, '8ec8f9c2a75ce0e9', 'comment.add', 'Stays', 'applied', NULL, '8a5fe1b8b7ccee19', 0);
INSERT INTO public.audit VALUES (74, 'xspw7n7mnh2r', 1798519853371, NULL, '8ec8f9c2a75ce0e9', 'comment.add', 'Goes', 'applied', NULL, '8a5fe1b8b7ccee19', 0);
INSERT INTO public.audit VALUES (75, 'xspw7n7mnh2r', 1798519853403, NULL, '8ec8f9c2a75ce0e9', 'document.revoke', NULL, 'applied', NULL, '8a5fe1b8b7ccee19', 1);
INSERT INTO public.audit VALUES (77, 'z5jft9sjdmk9', 1798519853473, NULL, '447a103115d00a74', 'comment.add', 'Stays', 'applied', NULL, '9d853afda49b2dab', 0);
INSERT INTO public.audit VALUES (78, 'z5jft9sjdmk9', 1798519853499, NULL, '447a103115d00a74', 'comment.add', 'Goes', 'applied', NULL, '9d853afda49b2dab', 0);
INSERT INTO public.audit VALUES (79, 'z5jft9sjdmk9', 1798519853516, NULL, '447a103115d00a74', 'document.delete', NULL, 'applied', NULL, '9d853afda49b2dab', 1);
INSERT INTO public.audit VALUES (81, 'kiqkymjrwfu3', 1798519853581, NULL, '0f0f9b658893d000', 'comment.add', 'Stays', 'applied', NULL, '0ee11b0804e62445', 0);
INSERT INTO public.audit VALUES (82, 'kiqkymjrwfu3', 1798519853595, NULL, '0f0f9b658893d000', 'comment.add', 'Goes', 'applied', NULL, '0ee11b0804e62445', 0);
INSERT INTO public.audit VALUES (83, 'kiqkymjrwfu3', 1798519853613, NULL, '0f0f9b658893d000', 'document.replace', NULL, 'applied', NULL, '0a8f84e3e0e55ac6', 1);
INSERT INTO public.audit VALUES (85, '43a3zdcvhuf3', 1798519853669, NULL, 'd45ebaf69c1452ce', 'text.replace', 'one', 'applied', NULL, '1d690bebdf835fe3', 0);
INSERT INTO public.audit VALUES (87, 'hfi24jfrq2k6', 1798519853739, NULL, '7a44519964c97baf', 'text.replace', 'one', 'applied', NULL, 'c20b4c8044ebdcf4', 0);
INSERT INTO public.audit VALUES (89, '3337yfqanxqe', 1798519853799, NULL, '62542cf64f89a9c1', 'text.replace', 'one', 'applied', NULL, 'daa8cf9ae213689f', 0);
INSERT INTO public.audit VALUES (91, '3a5pn89mmx6f', 1798519853854, NULL, 'e3e5c1b18b13e9c2', 'text.replace', 'one', 'applied', NULL, '2f6b37c6803e590b', 0);
INSERT INTO public.audit VALUES (62, 'b4rjzb64bdip', 1798519853048, NULL, NULL, 'comment.add', NULL, 'refused', 'UNAUTHORIZED', '738b62e105ff9f73', 0);
INSERT INTO public.audit VALUES (66, 'mvjwcixqy9jj', 1798519853153, 'Anonymous', '2ba14338d9d8d28a', 'document.create', NULL, 'applied', NULL, '5f5ab735939a1714', 0);
INSERT INTO public.audit VALUES (72, 'xspw7n7mnh2r', 1798519853282, 'Anonymous', '8ec8f9c2a75ce0e9', 'document.create', NULL, 'applied', NULL, '8a5fe1b8b7ccee19', 0);
INSERT INTO public.audit VALUES (76, 'z5jft9sjdmk9', 1798519853427, 'Anonymous', '447a103115d00a74', 'document.create', NULL, 'applied', NULL, '9d853afda49b2dab', 0);
INSERT INTO public.audit VALUES (80, 'kiqkymjrwfu3', 1798519853536, 'Anonymous', '0f0f9b658893d000', 'document.create', NULL, 'applied', NULL, '0ee11b0804e62445', 0);
INSERT INTO public.audit VALUES (84, '43a3zdcvhuf3', 1798519853630, 'Anonymous', 'd45ebaf69c1452ce', 'document.create', NULL, 'applied', NULL, '1d690bebdf835fe3', 0);
INSERT INTO public.audit VALUES (86, 'hfi24jfrq2k6', 1798519853688, 'Anonymous', '7a44519964c97baf', 'document.create', NULL, 'applied', NULL, 'c20b4c8044ebdcf4', 0);
INSERT INTO public.audit VALUES (88, '3337yfqanxqe', 1798519853756, 'Anonymous', '62542cf64f89a9c1', 'document.create', NULL, 'applied', NULL, 'daa8cf9ae213689f', 0);
INSERT INTO public.audit VALUES (90, '3a5pn89mmx6f', 1798519853815, 'Anonymous', 'e3e5c1b18b13e9c2', 'document.create', NULL, 'applied', NULL, '2f6b37c6803e590b', 0);
INSERT INTO public.audit VALUES (92, 'p5z5tbnvwiuj', 1798519853871, 'Anonymous', '06dc48677ee69d30', 'document.create', NULL, 'applied', NULL, '4a60b61dc07e2557', 0);
INSERT INTO public.audit VALUES (93, '9y5auyujcs2u', 1798519853920, 'Anonymous', '46b9e20f35cc5e87', 'document.create', NULL, 'applied', NULL, 'bb434f7a9caedfeb', 0);
INSERT INTO public.audit VALUES (94, 'kixdtn3ugkhx', 1798519853970, 'Anonymous', '9b0da59c258475b0', 'document.create', NULL, 'applied', NULL, '2469b7e965a37e8b', 0);
INSERT INTO public.authors VALUES ('3ckv29e6mzuy', 1, 6214433858176825, 0, 'Anonymous', 'human', '49682a7e4150c952');
INSERT INTO public.authors VALUES ('3ckv29e6mzuy', 2, 971302573, 0, 'Anonymous', 'human', '49682a7e4150c952');
INSERT INTO public.authors VALUES ('7pysz8vsesbr', 4, 6680505697452607, 0, 'Anonymous', 'human', '8df39252dd5a545b');
INSERT INTO public.authors VALUES ('3ckv29e6mzuy', 4, 3587658331, 0, 'Anonymous', 'human', '49682a7e4150c952');
INSERT INTO public.authors VALUES ('b4rjzb64bdip', 1, 1595669151082421, 0, 'Anonymous', 'human', '7ed8023a3dbe5810');
INSERT INTO public.authors VALUES ('b4rjzb64bdip', 26, 6338133858087542, 0, 'ai:Writer', 'agent', '25714dc83f757012');
INSERT INTO public.authors VALUES ('b4rjzb64bdip', 37, 4279212109, 0, 'Ann', 'human', '8c64d18d33368ef4');
INSERT INTO public.authors VALUES ('b4rjzb64bdip', 38, 6338133858087542, 11, 'Gone', 'human', '883f3e7af8c1d38f');
INSERT INTO public.authors VALUES ('b4rjzb64bdip', 39, 6338133858087542, 17, 'Ann', 'human', '8c64d18d33368ef4');
INSERT INTO public.authors VALUES ('b4rjzb64bdip', 40, 6338133858087542, 21, 'ai:Writer', 'agent', '25714dc83f757012');
INSERT INTO public.authors VALUES ('mvjwcixqy9jj', 1, 8811741824404757, 0, 'Anonymous', 'human', '2ba14338d9d8d28a');
INSERT INTO public.authors VALUES ('xspw7n7mnh2r', 1, 5822360643658156, 0, 'Anonymous', 'human', '8ec8f9c2a75ce0e9');
INSERT INTO public.authors VALUES ('kiqkymjrwfu3', 4, 4630053016029351, 0, 'Anonymous', 'human', '0f0f9b658893d000');
INSERT INTO public.authors VALUES ('43a3zdcvhuf3', 1, 3754929603989401, 0, 'Anonymous', 'human', 'd45ebaf69c1452ce');
INSERT INTO public.authors VALUES ('43a3zdcvhuf3', 2, 7325934395115461, 0, 'Anonymous', 'human', 'd45ebaf69c1452ce');
INSERT INTO public.authors VALUES ('hfi24jfrq2k6', 1, 6678930272567781, 0, 'Anonymous', 'human', '7a44519964c97baf');
INSERT INTO public.authors VALUES ('hfi24jfrq2k6', 2, 5877900907704453, 0, 'Anonymous', 'human', '7a44519964c97baf');
INSERT INTO public.authors VALUES ('3337yfqanxqe', 1, 5469027467296172, 0, 'Anonymous', 'human', '62542cf64f89a9c1');
INSERT INTO public.authors VALUES ('3337yfqanxqe', 2, 337796161110719, 0, 'Anonymous', 'human', '62542cf64f89a9c1');
INSERT INTO public.authors VALUES ('3a5pn89mmx6f', 1, 1973130435317343, 0, 'Anonymous', 'human', 'e3e5c1b18b13e9c2');
INSERT INTO public.authors VALUES ('3a5pn89mmx6f', 2, 206905591121264, 0, 'Anonymous', 'human', 'e3e5c1b18b13e9c2');
INSERT INTO public.authors VALUES ('p5z5tbnvwiuj', 1, 7224980299855509, 0, 'Anonymous', 'human', '06dc48677ee69d30');
INSERT INTO public.authors VALUES ('9y5auyujcs2u', 1, 6181691194326961, 0, 'Anonymous', 'human', '46b9e20f35cc5e87');
INSERT INTO public.authors VALUES ('kixdtn3ugkhx', 1, 332235135277671, 0, 'Anonymous', 'human', '9b0da59c258475b0');
INSERT INTO public.documents VALUES ('kiqkymjrwfu3', '185b9185-4ac3-4326-a1c3-0ae01dcbc3d6', 'replaced', 'ACTIVE', '0a8f84e3e0e55ac6', 1, 5, 4, 4, 4, 1798519853536, 1798519853612, 1798519853612, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.documents VALUES ('43a3zdcvhuf3', '7c7ea328-c6fa-46a8-b272-953380171fd4', 'crlf with a bom', 'ACTIVE', '1d690bebdf835fe3', 0, 2, 2, 1, 2, 1798519853630, 1798519853667, 1798519853667, '{"encoding":"utf-8","bom":true,"eol":"\r\n"}', '[]', '["Anonymous"]');
INSERT INTO public.documents VALUES ('hfi24jfrq2k6', '2130071e-02bf-462e-8bbf-ad1a34d72ba8', 'mixed line ends', 'ACTIVE', 'c20b4c8044ebdcf4', 0, 2, 2, 1, 2, 1798519853688, 1798519853737, 1798519853737, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '["Anonymous"]');
INSERT INTO public.documents VALUES ('7pysz8vsesbr', 'ae7d6921-3a13-4e06-883a-adb22b48b816', 'healed', 'ACTIVE', '34f30dc0a275e853', 1, 5, 4, 4, 4, 1798512644223, 1798519848608, 1798519848608, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.documents VALUES ('3337yfqanxqe', 'f8b41d85-59f6-45a8-b5a3-23704b2c8424', 'cr', 'ACTIVE', 'daa8cf9ae213689f', 0, 2, 2, 1, 2, 1798519853756, 1798519853797, 1798519853797, '{"encoding":"utf-8","bom":false,"eol":"\r"}', '[]', '["Anonymous"]');
INSERT INTO public.documents VALUES ('b4rjzb64bdip', 'd5db2241-9211-40d1-8ec6-b0ce2df7d4f2', 'It''s a "plan" 🚀', 'ACTIVE', '738b62e105ff9f73', 3, 47, 42, 1, 38, 1798519848677, 1798519853125, 1798519852760, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[{"id":"legal","section":"Legal"},{"id":"narrow","ops":["edit.apply"],"contains":"Ship","links":["25714dc83f757012"]}]', '["ai:Writer"]');
INSERT INTO public.documents VALUES ('3a5pn89mmx6f', 'ee4f8381-0e8c-4df1-8819-3578cf04a8a1', 'utf-16', 'ACTIVE', '2f6b37c6803e590b', 0, 2, 2, 1, 2, 1798519853815, 1798519853853, 1798519853853, '{"encoding":"utf-16le","bom":true,"eol":"\r\n"}', '[]', '["Anonymous"]');
INSERT INTO public.documents VALUES ('p5z5tbnvwiuj', 'c5250045-721a-43d5-99a7-5c9aaf6a8c1d', 'windows-1252', 'ACTIVE', '4a60b61dc07e2557', 0, 1, 1, 1, 1, 1798519853871, 1798519853871, 1798519853871, '{"encoding":"windows-1252","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.documents VALUES ('9y5auyujcs2u', '84655d95-df82-4fdc-b655-b9c2b7d0e159', 'imported', 'ACTIVE', 'bb434f7a9caedfeb', 0, 1, 1, 1, 1, 1798519853920, 1798519853921, 1798519853921, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.documents VALUES ('mvjwcixqy9jj', 'c63762eb-aa18-4db4-89f6-a408938c9dae', 'paused', 'PAUSED', '5f5ab735939a1714', 3, 6, 1, 1, 6, 1798519853153, 1798519853255, 1798519853153, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.documents VALUES ('kixdtn3ugkhx', 'dea943c5-7cc2-40d2-810f-95fc8f7d04ee', 'Untitled', 'ACTIVE', '2469b7e965a37e8b', 0, 1, 1, 1, 1, 1798519853970, 1798519853970, 1798519853970, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.documents VALUES ('3ckv29e6mzuy', '1736ef15-5927-42a6-afef-e7f131a6a812', 'compacted', 'ACTIVE', 'ec14db3576e8541c', 0, 4, 4, 1, 3, 1798512643873, 1798519848661, 1798519848661, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '["Anonymous"]');
INSERT INTO public.documents VALUES ('xspw7n7mnh2r', '1f94a03b-596a-488d-a393-c2e1d782edc4', 'revoked', 'REVOKED', '8a5fe1b8b7ccee19', 1, 4, 1, 1, 4, 1798519853282, 1798519853403, 1798519853283, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.documents VALUES ('z5jft9sjdmk9', '18c3c2a0-3f80-4596-810f-cf26fbfd900d', '', 'DELETED', '9d853afda49b2dab', 1, 4, 1, 1, 4, 1798519853427, 1798519853516, 1798519853428, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.events VALUES ('3ckv29e6mzuy', 1, 'document.created', '{"title":"compacted"}', 'Anonymous', 1798512643873, NULL, NULL);
INSERT INTO public.events VALUES ('7pysz8vsesbr', 1, 'document.created', '{"title":"healed"}', 'Anonymous', 1798512644224, NULL, NULL);
INSERT INTO public.events VALUES ('7pysz8vsesbr', 2, 'comment.added', '{"markId":"db8700a205d8f631","quote":"damage","text":"Carried over","by":"Anonymous"}', 'Anonymous', 1798512644392, NULL, NULL);
INSERT INTO public.events VALUES ('7pysz8vsesbr', 3, 'agent.edit', '{"operations":[{"type":"text.replace"}],"by":"Anonymous"}', 'Anonymous', 1798512644478, NULL, NULL);
INSERT INTO public.events VALUES ('3ckv29e6mzuy', 2, 'document.edited', '{"by":["Anonymous"],"revision":3}', 'Anonymous', 1798512644708, NULL, NULL);
INSERT INTO public.events VALUES ('7pysz8vsesbr', 4, 'document.replaced', '{"run":"34f30dc0a275e853"}', 'Anonymous', 1798519848608, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 4, 'comment.replied', '{"markId":"58351f6a7c0daf08","text":"A reply \ud83d\udc4d","by":"ai:Writer"}', 'ai:Writer', 1798519848944, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 5, 'comment.replied', '{"markId":"58351f6a7c0daf08","text":"A reply \ud83d\udc4d","by":"Ann"}', 'Ann', 1798519848971, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 6, 'comment.replied', '{"markId":"301458ed7ab27794","text":"A reply \ud83d\udc4d","by":"Zo\u00eb"}', 'Zoë', 1798519848998, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 7, 'comment.added', '{"markId":"2407b9317a0bc97f","quote":"","text":"On the whole document","by":"ai:Writer"}', 'ai:Writer', 1798519849035, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 8, 'comment.added', '{"markId":"1aea0bd25050a41c","quote":"","text":"Done","by":"Ann"}', 'Ann', 1798519849062, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 9, 'comment.resolved', '{"markId":"1aea0bd25050a41c","by":"Ann"}', 'Ann', 1798519849093, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 10, 'comment.added', '{"markId":"2e8c71f96d16980f","quote":"caf\u00e9","text":"Reopened","by":"Ann"}', 'Ann', 1798519849119, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 11, 'comment.resolved', '{"markId":"2e8c71f96d16980f","by":"Ann"}', 'Ann', 1798519849148, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 12, 'comment.unresolved', '{"markId":"2e8c71f96d16980f","by":"Ann"}', 'Ann', 1798519849166, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 13, 'suggestion.insert.added', '{"markId":"8a8be3561baf6055","quote":"gamma","content":" ray","by":"Zo\u00eb"}', 'Zoë', 1798519849181, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 14, 'suggestion.modified', '{"markId":"8a8be3561baf6055","quote":"gamma","content":" rays","by":"Zo\u00eb"}', 'Zoë', 1798519849199, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 15, 'suggestion.delete.added', '{"markId":"28c26450e7e7f139","quote":"delta","content":"","by":"Ann"}', 'Ann', 1798519849218, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 16, 'suggestion.replace.added', '{"markId":"8c941da63672fae1","quote":"two","content":"TWO","by":"ai:Writer"}', 'ai:Writer', 1798519849237, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 17, 'suggestion.accepted', '{"markId":"8c941da63672fae1","status":"accepted","by":"Ann"}', 'Ann', 1798519849261, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 18, 'suggestion.replace.added', '{"markId":"d9aeea6f23345cad","quote":"three","content":"THREE","by":"ai:Writer"}', 'ai:Writer', 1798519849284, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 19, 'suggestion.rejected', '{"markId":"d9aeea6f23345cad","status":"rejected","by":"Ann"}', 'Ann', 1798519849304, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 20, 'suggestion.replace.added', '{"markId":"1176e2a9fb508d0c","quote":"four","content":"FOUR","by":"ai:Writer"}', 'ai:Writer', 1798519849320, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 21, 'suggestion.rejected', '{"markId":"1176e2a9fb508d0c","status":"rejected","by":"Ann"}', 'Ann', 1798519849341, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 22, 'suggestion.insert.added', '{"markId":"ba270eb52605de53","quote":"five","content":" six","by":"ai:Writer"}', 'ai:Writer', 1798519849361, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 23, 'suggestion.accepted', '{"markId":"ba270eb52605de53","status":"accepted","by":"ai:Writer"}', 'ai:Writer', 1798519849361, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 24, 'comment.added', '{"markId":"f989a6c158120165","quote":"Doomed","text":"An orphan","by":"Zo\u00eb"}', 'Zoë', 1798519849383, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 25, 'suggestion.delete.added', '{"markId":"53230c20b11abe88","quote":"words","content":"","by":"Zo\u00eb"}', 'Zoë', 1798519849414, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 26, 'suggestion.replace.added', '{"markId":"ed473a49ab8baa01","quote":"Shifting sands","content":"Firm ground","by":"Zo\u00eb"}', 'Zoë', 1798519849449, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 27, 'agent.edit', '{"operations":[{"type":"edit.apply"}],"by":"Ann"}', 'Ann', 1798519849482, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 28, 'agent.edit', '{"operations":[{"type":"edit.apply"}],"by":"ai:Writer"}', 'ai:Writer', 1798519849517, NULL, NULL);
INSERT INTO public.events VALUES ('3ckv29e6mzuy', 3, 'document.edited', '{"by":["Anonymous"],"revision":4}', 'Anonymous', 1798519851509, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 29, 'document.edited', '{"by":["Ann"],"revision":37}', 'Ann', 1798519852506, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 30, 'document.rewritten', '{"mode":"changes","by":"Gone"}', 'Gone', 1798519852569, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 31, 'document.restored', '{"by":"Ann"}', 'Ann', 1798519852589, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 32, 'agent.edit', '{"operations":[{"type":"text.replace"}],"by":"ai:Writer"}', 'ai:Writer', 1798519852617, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 33, 'comment.added', '{"markId":"1a632a7333a3a069","quote":"Legal","text":"Only once","by":"Zo\u00eb"}', 'Zoë', 1798519852664, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 34, 'agent.edit.v2', '{"operations":[{"type":"block.insert"}],"by":"ai:Writer"}', 'ai:Writer', 1798519852760, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 35, 'document.title.updated', '{"title":"It''s a \"plan\" \ud83d\ude80"}', 'Anonymous', 1798519852807, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 36, 'agent.presence', '{"id":"ai:Writer","name":"Writer","status":"reading","details":"Legal","at":"2026-12-29T04:50:52.836Z"}', 'ai:Writer', 1798519852836, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 37, 'review.requested', '{"text":"Please look","by":"Zo\u00eb"}', 'Zoë', 1798519852865, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 38, 'review.finished', '{"text":"Looked","by":"ai:Writer"}', 'ai:Writer', 1798519852898, NULL, NULL);
INSERT INTO public.events VALUES ('b4rjzb64bdip', 1, 'document.created', '{"title":"review"}', 'Anonymous', 1798519848678, 1798519852932, 'ai:Writer');
INSERT INTO public.events VALUES ('b4rjzb64bdip', 2, 'comment.added', '{"markId":"58351f6a7c0daf08","quote":"\ud83d\udc69\u200d\ud83d\udc69\u200d\ud83d\udc67 on Friday","text":"Sure? \ud83e\udd14\nIt''s soon.","by":"Zo\u00eb"}', 'Zoë', 1798519848886, 1798519852932, 'ai:Writer');
INSERT INTO public.events VALUES ('b4rjzb64bdip', 3, 'suggestion.replace.added', '{"markId":"301458ed7ab27794","quote":"Alpha","content":"\u00c5lpha","by":"ai:Writer"}', 'ai:Writer', 1798519848910, 1798519852932, 'ai:Writer');
INSERT INTO public.events VALUES ('mvjwcixqy9jj', 1, 'document.created', '{"title":"paused"}', 'Anonymous', 1798519853153, NULL, NULL);
INSERT INTO public.events VALUES ('mvjwcixqy9jj', 2, 'comment.added', '{"markId":"8363ebcef0e5922d","quote":"Stays","text":"On Stays","by":"Anonymous"}', 'Anonymous', 1798519853186, NULL, NULL);
INSERT INTO public.events VALUES ('mvjwcixqy9jj', 3, 'comment.added', '{"markId":"3dc331042568b7e3","quote":"Goes","text":"On Goes","by":"Anonymous"}', 'Anonymous', 1798519853208, NULL, NULL);
INSERT INTO public.events VALUES ('mvjwcixqy9jj', 4, 'document.paused', '{}', 'Anonymous', 1798519853223, NULL, NULL);
INSERT INTO public.events VALUES ('mvjwcixqy9jj', 5, 'document.resumed', '{}', 'Anonymous', 1798519853241, NULL, NULL);
INSERT INTO public.events VALUES ('mvjwcixqy9jj', 6, 'document.paused', '{}', 'Anonymous', 1798519853255, NULL, NULL);
INSERT INTO public.events VALUES ('xspw7n7mnh2r', 1, 'document.created', '{"title":"revoked"}', 'Anonymous', 1798519853283, NULL, NULL);
INSERT INTO public.events VALUES ('xspw7n7mnh2r', 2, 'comment.added', '{"markId":"47de822bfd6e7c56","quote":"Stays","text":"On Stays","by":"Anonymous"}', 'Anonymous', 1798519853341, NULL, NULL);
INSERT INTO public.events VALUES ('xspw7n7mnh2r', 3, 'comment.added', '{"markId":"3ddab9b5dfc516a5","quote":"Goes","text":"On Goes","by":"Anonymous"}', 'Anonymous', 1798519853371, NULL, NULL);
INSERT INTO public.events VALUES ('xspw7n7mnh2r', 4, 'document.revoked', '{}', 'Anonymous', 1798519853403, NULL, NULL);
INSERT INTO public.events VALUES ('43a3zdcvhuf3', 1, 'document.created', '{"title":"crlf with a bom"}', 'Anonymous', 1798519853630, NULL, NULL);
INSERT INTO public.events VALUES ('z5jft9sjdmk9', 4, 'document.deleted', '{}', 'Anonymous', 1798519853516, NULL, NULL);
INSERT INTO public.events VALUES ('kiqkymjrwfu3', 4, 'document.replaced', '{"run":"0a8f84e3e0e55ac6"}', 'Anonymous', 1798519853612, NULL, NULL);
INSERT INTO public.events VALUES ('43a3zdcvhuf3', 2, 'agent.edit', '{"operations":[{"type":"text.replace"}],"by":"Anonymous"}', 'Anonymous', 1798519853667, NULL, NULL);
INSERT INTO public.events VALUES ('hfi24jfrq2k6', 1, 'document.created', '{"title":"mixed line ends"}', 'Anonymous', 1798519853689, NULL, NULL);
INSERT INTO public.events VALUES ('hfi24jfrq2k6', 2, 'agent.edit', '{"operations":[{"type":"text.replace"}],"by":"Anonymous"}', 'Anonymous', 1798519853737, NULL, NULL);
INSERT INTO public.events VALUES ('3337yfqanxqe', 1, 'document.created', '{"title":"cr"}', 'Anonymous', 1798519853756, NULL, NULL);
INSERT INTO public.events VALUES ('3337yfqanxqe', 2, 'agent.edit', '{"operations":[{"type":"text.replace"}],"by":"Anonymous"}', 'Anonymous', 1798519853797, NULL, NULL);
INSERT INTO public.events VALUES ('3a5pn89mmx6f', 1, 'document.created', '{"title":"utf-16"}', 'Anonymous', 1798519853816, NULL, NULL);
INSERT INTO public.events VALUES ('3a5pn89mmx6f', 2, 'agent.edit', '{"operations":[{"type":"text.replace"}],"by":"Anonymous"}', 'Anonymous', 1798519853853, NULL, NULL);
INSERT INTO public.events VALUES ('p5z5tbnvwiuj', 1, 'document.created', '{"title":"windows-1252"}', 'Anonymous', 1798519853871, NULL, NULL);
INSERT INTO public.events VALUES ('9y5auyujcs2u', 1, 'document.created', '{"title":"imported"}', 'Anonymous', 1798519853921, NULL, NULL);
INSERT INTO public.events VALUES ('kixdtn3ugkhx', 1, 'document.created', '{"title":"Untitled"}', 'Anonymous', 1798519853970, NULL, NULL);
INSERT INTO public.last_commits VALUES (8969672437916397959, 2, '2026-12-29 04:50:44.226468+00');
INSERT INTO public.last_commits VALUES (1153005422455485817, 5, '2026-12-29 04:50:44.537964+00');
INSERT INTO public.last_commits VALUES (7136428095814999198, 5, '2026-12-29 04:50:44.70025+00');
INSERT INTO public.last_commits VALUES (4377938942742515747, 78, '2026-12-29 04:50:53.850997+00');
INSERT INTO public.last_commits VALUES (8833449328147151558, 18, '2026-12-29 04:50:53.896742+00');
INSERT INTO public.last_commits VALUES (4154026536726097353, 24, '2026-12-29 04:50:54.101843+00');
INSERT INTO public.links VALUES ('3ckv29e6mzuy', 1, '49682a7e4150c952', '8d5cf7c0868d0903af906c98080ccbd61da4fc0403040864f427514621b5b0c0', 'owner', NULL, 'human', 1798512643873, 0);
INSERT INTO public.links VALUES ('3ckv29e6mzuy', 1, 'bdeb1b766e23054e', 'fc1a98ebbc8ea37f0b51fffd38180fef6afb21baf9b5d712331831e3537eae52', 'editor', NULL, 'human', 1798512643873, 0);
INSERT INTO public.links VALUES ('7pysz8vsesbr', 1, '8df39252dd5a545b', '4f7773e546538ab2e0fb8e9bfbfc2e7d287e6797c8e9b3333379a0623e80b26b', 'owner', NULL, 'human', 1798512644223, 0);
INSERT INTO public.links VALUES ('7pysz8vsesbr', 1, '33e77f206c561fa5', '57d81f307e8cf3cbf53259ffcfcda471eaacf46429e6aafe7f33671a85ed7a4b', 'editor', NULL, 'human', 1798512644223, 0);
INSERT INTO public.links VALUES ('b4rjzb64bdip', 1, '7ed8023a3dbe5810', '7aa57f1f3d927afaf4b6a636f9a460c9adf6682edcb84e9f0213aa8bb4df7276', 'owner', NULL, 'human', 1798519848677, 0);
INSERT INTO public.links VALUES ('b4rjzb64bdip', 1, '8b22b999a2732bac', 'a031dddf6f116aad39d8c11f13db14b97c14a642e3eecdc9a06a1e6c045ff463', 'editor', NULL, 'human', 1798519848677, 0);
INSERT INTO public.links VALUES ('b4rjzb64bdip', 2, '95531ae609e5b691', 'cfb76c3d8adb3e71b9d725048e5bee87c69dfeb59f13c1b33c53c21ebeaf0a11', 'viewer', NULL, 'human', 1798519848707, 0);
INSERT INTO public.links VALUES ('b4rjzb64bdip', 3, '8934dbf0759f0143', '2d9d4a2356cfd31d05bf956f31823f6faa0c6acc165003e985a49c8cd1418aea', 'commenter', 'Zoë', 'human', 1798519848732, 0);
INSERT INTO public.links VALUES ('b4rjzb64bdip', 4, '8c64d18d33368ef4', '2b8f00fd65e729d685b0f4c0916016f196bd693fe2ac09059f190a6e54040979', 'editor', 'Ann', 'human', 1798519848747, 0);
INSERT INTO public.links VALUES ('b4rjzb64bdip', 5, 'caf81ae3f1f00f80', '02de209e3cab9a2efe5e7f0df854ebc2fc0dae715aba0cec4d4ae3fb2c3e9e15', 'owner', NULL, 'human', 1798519848764, 0);
INSERT INTO public.links VALUES ('b4rjzb64bdip', 6, 'fee72e2e46e50c89', '7e45b3c404769c32774695c5b9eddfa80a42f33e32e4fc0fa7c0bcb8fbca4092', 'viewer', 'Reader', 'agent', 1798519848779, 0);
INSERT INTO public.links VALUES ('b4rjzb64bdip', 7, '47bf3455119a627b', 'a640ff95f2ba66fdbb37b24688e1e2dabad599f6bab64980369bd7dccb6d5dd8', 'commenter', 'Critic', 'agent', 1798519848798, 0);
INSERT INTO public.links VALUES ('b4rjzb64bdip', 8, '25714dc83f757012', '1c08eac1c2134373985c748911e744ea358103ea2316477909e075ce8d8dcc61', 'editor', 'Writer', 'agent', 1798519848816, 0);
INSERT INTO public.links VALUES ('b4rjzb64bdip', 45, '22a4985642bb1b34', '2183eefd641b34e3553e7f281e4c15d4b40dad93d715698413b484fe7a0280da', 'viewer', NULL, 'human', 1798519848834, 0);
INSERT INTO public.links VALUES ('b4rjzb64bdip', 46, '883f3e7af8c1d38f', 'e6424ae612ffe7d6e93599bdd2952bf89c6943d8e37a37a507395adce2ba4a8e', 'editor', 'Gone', 'human', 1798519848865, 1);
INSERT INTO public.links VALUES ('mvjwcixqy9jj', 1, '2ba14338d9d8d28a', 'eb5b3da41426195273ce418d9f623614ef3a2bc46951894cb5045486ec344a83', 'owner', NULL, 'human', 1798519853153, 0);
INSERT INTO public.links VALUES ('mvjwcixqy9jj', 1, 'f73e0c6dc8ca413e', '36ff4604f68a4de8d199e283e6f2ead12a42fa5090cdc4734362ac83f4019c4d', 'editor', NULL, 'human', 1798519853153, 0);
INSERT INTO public.links VALUES ('xspw7n7mnh2r', 1, '8ec8f9c2a75ce0e9', '0862f4767bfd542c213a820803be38fe94096c182d8131f3478ca95c40b7d63c', 'owner', NULL, 'human', 1798519853282, 0);
INSERT INTO public.links VALUES ('xspw7n7mnh2r', 4, '5c8b5b08759bce3c', '05a8217385e02155290b1adc366f5becbd615fc7d6ededf34213320954bb81b3', 'editor', NULL, 'human', 1798519853282, 1);
INSERT INTO public.links VALUES ('z5jft9sjdmk9', 1, '447a103115d00a74', '93bfaa8fb562939e5536932acfa3dfcf82cb5f3fa04d68628d42fbc6a5842b24', 'owner', NULL, 'human', 1798519853427, 0);
INSERT INTO public.links VALUES ('z5jft9sjdmk9', 1, '45e446b106377c61', 'd02983abad8773811df61be42daf47a47c26aa7b54616268e0abe64d82a952b6', 'editor', NULL, 'human', 1798519853427, 0);
INSERT INTO public.links VALUES ('kiqkymjrwfu3', 1, '0f0f9b658893d000', 'cf5f108f3e53827afcf95c1c9a2e4a6d7ffb09c6d66b96b5c2d215d7e3209505', 'owner', NULL, 'human', 1798519853536, 0);
INSERT INTO public.links VALUES ('kiqkymjrwfu3', 1, 'c0269cf3a280e722', '73f3e672b6dcfc90d9d22dcf239303963a2ccbb39b976145da049907213ac4e1', 'editor', NULL, 'human', 1798519853536, 0);
INSERT INTO public.links VALUES ('43a3zdcvhuf3', 1, 'd45ebaf69c1452ce', '725d87b9b40cf6c64f4f61837f7aa986d1ba2471e75c5cb6daa65c63978acd46', 'owner', NULL, 'human', 1798519853630, 0);
INSERT INTO public.links VALUES ('43a3zdcvhuf3', 1, '8900b2e99b16f821', '9af4a2be232d1c4d6aab9940b353c4b281d6608a258bef8dc5e2d4b09afbccbf', 'editor', NULL, 'human', 1798519853630, 0);
INSERT INTO public.links VALUES ('hfi24jfrq2k6', 1, '7a44519964c97baf', '3a4d56e8e2611a9a8e4fc48ca9fbfc2ca55482c5a52b062d0a8b39d84279d2e5', 'owner', NULL, 'human', 1798519853688, 0);
INSERT INTO public.links VALUES ('hfi24jfrq2k6', 1, '15e827cb75ba9902', 'ae75eca5c3b9289f6c143de0e7c8b39291d59b44ff6fe71431af9bc5b31c9c19', 'editor', NULL, 'human', 1798519853688, 0);
INSERT INTO public.links VALUES ('3337yfqanxqe', 1, '62542cf64f89a9c1', 'a0e51ba33dc315dcd9722bab7632f8c17b3415cd9e9efcc7fce53a2f50eeb57e', 'owner', NULL, 'human', 1798519853756, 0);
INSERT INTO public.links VALUES ('3337yfqanxqe', 1, '0ea5c0fc76c2790f', '6664a39a372f6cae9a651f65459eca0b7c6786858b65bc9b995f17312e1807bc', 'editor', NULL, 'human', 1798519853756, 0);
INSERT INTO public.links VALUES ('3a5pn89mmx6f', 1, 'e3e5c1b18b13e9c2', '3bf73875662ec771ff48d3bd49f44d7fa4f264acc1000f930aa32563bf8f5e8e', 'owner', NULL, 'human', 1798519853815, 0);
INSERT INTO public.links VALUES ('3a5pn89mmx6f', 1, '9d9e98662ee333f7', '9597aa81c075ade874f396c6cc7e29ef9ff1f0e15dc8f05108de969a661df562', 'editor', NULL, 'human', 1798519853815, 0);
INSERT INTO public.links VALUES ('p5z5tbnvwiuj', 1, '06dc48677ee69d30', '19333b767c0eec280f712a28e978b3a70dc3cedceed0a2379e0bcd08896c86da', 'owner', NULL, 'human', 1798519853871, 0);
INSERT INTO public.links VALUES ('p5z5tbnvwiuj', 1, 'c6c0d1f2c1caaa96', '4a1c189290be727c34e2216171fefbd0e557948f659611489622197dc50095d7', 'editor', NULL, 'human', 1798519853871, 0);
INSERT INTO public.links VALUES ('9y5auyujcs2u', 1, '46b9e20f35cc5e87', 'f330bc76a06f67fc5185a31326f87837f7a7b6b9dee2783bea4bc82be5dd45c0', 'owner', NULL, 'human', 1798519853920, 0);
INSERT INTO public.links VALUES ('9y5auyujcs2u', 1, '787e024bb1b5415b', '727e5e9fd550c85ca86472ac144c463737e66ba249d8736e743da389506640ed', 'editor', NULL, 'human', 1798519853920, 0);
INSERT INTO public.links VALUES ('kixdtn3ugkhx', 1, '9b0da59c258475b0', '745afd4ad3c7ec01d7388d34d4697b40d2f5de3551f835f32a5b66cbd2c5d007', 'owner', NULL, 'human', 1798519853970, 0);
INSERT INTO public.links VALUES ('kixdtn3ugkhx', 1, '6f62a288c864319e', 'd86b4f7f54b4a83f7f35b8b55bc69a40dc5faf25510e05c987edcfbf905a7419', 'editor', NULL, 'human', 1798519853970, 0);
INSERT INTO public.log VALUES ('9y5auyujcs2u', 1, 1798519853921, '\x', 1);
INSERT INTO public.log VALUES ('7pysz8vsesbr', 4, 1798519848608, '\x', 4);
INSERT INTO public.log VALUES ('7pysz8vsesbr', 5, 1798519848608, '\x', 5);
INSERT INTO public.log VALUES ('3ckv29e6mzuy', 4, 1798519848661, '\x0101dba4ddae0d0084b98ee394eaff840b0d074c617465722e0a00', 2227163305);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 1, 1798519848678, '\x', 1);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 2, 1798519848707, '\x', 2);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 3, 1798519848732, '\x', 3);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 4, 1798519848747, '\x', 4);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 5, 1798519848764, '\x', 5);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 6, 1798519848779, '\x', 6);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 7, 1798519848798, '\x', 7);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 8, 1798519848816, '\x', 8);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 9, 1798519848834, '\x', 9);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 10, 1798519848865, '\x', 10);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 11, 1798519848886, '\x', 11);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 12, 1798519848910, '\x', 12);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 13, 1798519848944, '\x', 13);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 14, 1798519848971, '\x', 14);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 15, 1798519848998, '\x', 15);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 16, 1798519849035, '\x', 16);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 17, 1798519849062, '\x', 17);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 18, 1798519849093, '\x', 18);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 19, 1798519849119, '\x', 19);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 20, 1798519849148, '\x', 20);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 21, 1798519849166, '\x', 21);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 22, 1798519849181, '\x', 22);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 23, 1798519849199, '\x', 23);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 24, 1798519849218, '\x', 24);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 25, 1798519849237, '\x', 25);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 26, 1798519849261, '\x0101f6e499c9fc8fa10b00c4b5cfb7e78ae8ea0250b5cfb7e78ae8ea02510354574f01b5cfb7e78ae8ea02014e03', 3699790674);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 27, 1798519849284, '\x', 27);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 28, 1798519849304, '\x', 28);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 29, 1798519849320, '\x', 29);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 30, 1798519849341, '\x', 30);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 31, 1798519849361, '\x0101f6e499c9fc8fa10b03c4b5cfb7e78ae8ea0260b5cfb7e78ae8ea0261042073697800', 3502291219);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 32, 1798519849383, '\x', 32);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 33, 1798519849414, '\x', 33);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 34, 1798519849449, '\x', 34);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 35, 1798519849482, '\x0001b5cfb7e78ae8ea0201640e', 1642789154);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 36, 1798519849517, '\x0101f6e499c9fc8fa10b07c4b5cfb7e78ae8ea0279b5cfb7e78ae8ea027a042072656400', 535985808);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 37, 1798519849604, '\x0101cdb0bef80f0084b5cfb7e78ae8ea029901150a547970656420627920f09f99822068616e642e0a00', 1085587254);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 38, 1798519852569, '\x0101f6e499c9fc8fa10b0bc4b5cfb7e78ae8ea0205b5cfb7e78ae8ea020606536368656d6501b5cfb7e78ae8ea02010204', 3276240274);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 39, 1798519852589, '\x0101f6e499c9fc8fa10b11c4f6e499c9fc8fa10b10b5cfb7e78ae8ea020604506c616e01f6e499c9fc8fa10b010b06', 1803105460);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 40, 1798519852617, '\x0101f6e499c9fc8fa10b15c4b5cfb7e78ae8ea022db5cfb7e78ae8ea022e067365636f6e6401b5cfb7e78ae8ea02012905', 965019180);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 41, 1798519852664, '\x', 41);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 42, 1798519852760, '\x0101f6e499c9fc8fa10b1bc4b5cfb7e78ae8ea0208b5cfb7e78ae8ea02090b0a0a427920626c6f636b2e00', 2253893628);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 43, 1798519852807, '\x', 43);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 44, 1798519852969, '\x', 44);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 45, 1798519853073, '\x', 45);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 46, 1798519853107, '\x', 46);
INSERT INTO public.log VALUES ('b4rjzb64bdip', 47, 1798519853125, '\x', 47);
INSERT INTO public.log VALUES ('mvjwcixqy9jj', 1, 1798519853153, '\x', 1);
INSERT INTO public.log VALUES ('mvjwcixqy9jj', 2, 1798519853186, '\x', 2);
INSERT INTO public.log VALUES ('mvjwcixqy9jj', 3, 1798519853208, '\x', 3);
INSERT INTO public.log VALUES ('mvjwcixqy9jj', 4, 1798519853223, '\x', 4);
INSERT INTO public.log VALUES ('mvjwcixqy9jj', 5, 1798519853241, '\x', 5);
INSERT INTO public.log VALUES ('mvjwcixqy9jj', 6, 1798519853255, '\x', 6);
INSERT INTO public.log VALUES ('xspw7n7mnh2r', 1, 1798519853283, '\x', 1);
INSERT INTO public.log VALUES ('xspw7n7mnh2r', 2, 1798519853341, '\x', 2);
INSERT INTO public.log VALUES ('xspw7n7mnh2r', 3, 1798519853371, '\x', 3);
INSERT INTO public.log VALUES ('xspw7n7mnh2r', 4, 1798519853403, '\x', 4);
INSERT INTO public.log VALUES ('z5jft9sjdmk9', 4, 1798519853516, '\x', 4);
INSERT INTO public.log VALUES ('kiqkymjrwfu3', 4, 1798519853612, '\x', 4);
INSERT INTO public.log VALUES ('kiqkymjrwfu3', 5, 1798519853612, '\x', 5);
INSERT INTO public.log VALUES ('43a3zdcvhuf3', 1, 1798519853630, '\x', 1);
INSERT INTO public.log VALUES ('43a3zdcvhuf3', 2, 1798519853667, '\x0101c58f93aae0dc810d00c4999fcfe9eae2d50611999fcfe9eae2d506120d74776f0a616e6420746872656501999fcfe9eae2d506010f03', 1279003501);
INSERT INTO public.log VALUES ('hfi24jfrq2k6', 1, 1798519853689, '\x', 1);
INSERT INTO public.log VALUES ('hfi24jfrq2k6', 2, 1798519853737, '\x010185e1839db7bdb80a00c4e5838193baceee0b0ee5838193baceee0b0f0d74776f0a616e6420746872656501e5838193baceee0b010c03', 4284252217);
INSERT INTO public.log VALUES ('3337yfqanxqe', 1, 1798519853756, '\x', 1);
INSERT INTO public.log VALUES ('3337yfqanxqe', 2, 1798519853797, '\x0101bf85c2e194e74c00c4acfbd1fbd2c1db090dacfbd1fbd2c1db090e0d74776f0a616e6420746872656501acfbd1fbd2c1db09010b03', 2126849558);
INSERT INTO public.log VALUES ('3a5pn89mmx6f', 1, 1798519853816, '\x', 1);
INSERT INTO public.log VALUES ('3a5pn89mmx6f', 2, 1798519853853, '\x0101f08a8bb2df852f00c4df9cc5d5d3d1c00307df9cc5d5d3d1c003080d74776f0a616e6420746872656501df9cc5d5d3d1c003010503', 1956867649);
INSERT INTO public.log VALUES ('p5z5tbnvwiuj', 1, 1798519853871, '\x', 1);
INSERT INTO public.log VALUES ('kixdtn3ugkhx', 1, 1798519853970, '\x', 1);
INSERT INTO public.marks VALUES ('7pysz8vsesbr', 4, 'db8700a205d8f631', 0, '{"id":"db8700a205d8f631","kind":"comment","author":["Anonymous","human","8df39252dd5a545b"],"created_at":1798512644392,"quote":"damage","source":"damage","text":"Carried over","content":"","status":"pending","resolved":false,"replies":[],"anchor":["AL+EkYin/O4LCgA=","AL+EkYin/O4LD0E="]}');
INSERT INTO public.marks VALUES ('b4rjzb64bdip', 14, '58351f6a7c0daf08', 0, '{"id":"58351f6a7c0daf08","kind":"comment","author":["Zo\u00eb","human","8934dbf0759f0143"],"created_at":1798519848886,"quote":"\ud83d\udc69\u200d\ud83d\udc69\u200d\ud83d\udc67 on Friday","source":"\ud83d\udc69\u200d\ud83d\udc69\u200d\ud83d\udc67 on Friday","text":"Sure? \ud83e\udd14\nIt''s soon.","content":"","status":"pending","resolved":false,"replies":[[["ai:Writer","agent","25714dc83f757012"],"A reply \ud83d\udc4d",1798519848944],[["Ann","human","8c64d18d33368ef4"],"A reply \ud83d\udc4d",1798519848971]],"anchor":["ALXPt+eK6OoCEAA=","ALXPt+eK6OoCIUE="]}');
INSERT INTO public.marks VALUES ('b4rjzb64bdip', 15, '301458ed7ab27794', 0, '{"id":"301458ed7ab27794","kind":"replace","author":["ai:Writer","agent","25714dc83f757012"],"created_at":1798519848910,"quote":"Alpha","source":"Alpha","text":"A reason","content":"\u00c5lpha","status":"pending","resolved":false,"replies":[[["Zo\u00eb","human","8934dbf0759f0143"],"A reply \ud83d\udc4d",1798519848998]],"anchor":["ALXPt+eK6OoCMQA=","ALXPt+eK6OoCNUE="]}');
INSERT INTO public.marks VALUES ('b4rjzb64bdip', 16, '2407b9317a0bc97f', 0, '{"id":"2407b9317a0bc97f","kind":"comment","author":["ai:Writer","agent","25714dc83f757012"],"created_at":1798519849035,"quote":"","source":"","text":"On the whole document","content":"","status":"pending","resolved":false,"replies":[],"anchor":null}');
INSERT INTO public.marks VALUES ('b4rjzb64bdip', 18, '1aea0bd25050a41c', 0, '{"id":"1aea0bd25050a41c","kind":"comment","author":["Ann","human","8c64d18d33368ef4"],"created_at":1798519849062,"quote":"","source":"","text":"Done","content":"","status":"pending","resolved":true,"replies":[],"anchor":null}');
INSERT INTO public.marks VALUES ('b4rjzb64bdip', 21, '2e8c71f96d16980f', 0, '{"id":"2e8c71f96d16980f","kind":"comment","author":["Ann","human","8c64d18d33368ef4"],"created_at":1798519849119,"quote":"caf\u00e9","source":"caf\u00e9","text":"Reopened","content":"","status":"pending","resolved":false,"replies":[],"anchor":["ALXPt+eK6OoCJAA=","ALXPt+eK6OoCJ0E="]}');
INSERT INTO public.marks VALUES ('b4rjzb64bdip', 23, '8a8be3561baf6055', 0, '{"id":"8a8be3561baf6055","kind":"insert","author":["Zo\u00eb","human","8934dbf0759f0143"],"created_at":1798519849181,"quote":"gamma","source":"gamma","text":"","content":" rays","status":"pending","resolved":false,"replies":[],"anchor":["ALXPt+eK6OoCPAA=","ALXPt+eK6OoCQEE="]}');
INSERT INTO public.marks VALUES ('b4rjzb64bdip', 24, '28c26450e7e7f139', 0, '{"id":"28c26450e7e7f139","kind":"delete","author":["Ann","human","8c64d18d33368ef4"],"created_at":1798519849218,"quote":"delta","source":"delta","text":"","content":"","status":"pending","resolved":false,"replies":[],"anchor":["ALXPt+eK6OoCQgA=","ALXPt+eK6OoCRkE="]}');
INSERT INTO public.marks VALUES ('b4rjzb64bdip', 26, '8c941da63672fae1', 1, '{"id":"8c941da63672fae1","kind":"replace","author":["ai:Writer","agent","25714dc83f757012"],"created_at":1798519849237,"quote":"two","source":"two","text":"","content":"TWO","status":"accepted","resolved":false,"replies":[],"anchor":["ALXPt+eK6OoCTgA=","ALXPt+eK6OoCUEE="]}');
INSERT INTO public.marks VALUES ('b4rjzb64bdip', 28, 'd9aeea6f23345cad', 1, '{"id":"d9aeea6f23345cad","kind":"replace","author":["ai:Writer","agent","25714dc83f757012"],"created_at":1798519849284,"quote":"three","source":"three","text":"","content":"THREE","status":"rejected","resolved":false,"replies":[],"anchor":["ALXPt+eK6OoCUgA=","ALXPt+eK6OoCVkE="]}');
INSERT INTO public.marks VALUES ('b4rjzb64bdip', 30, '1176e2a9fb508d0c', 1, '{"id":"1176e2a9fb508d0c","kind":"replace","author":["ai:Writer","agent","25714dc83f757012"],"created_at":1798519849320,"quote":"four","source":"four","text":"","content":"FOUR","status":"rejected","resolved":false,"replies":[],"anchor":["ALXPt+eK6OoCWAA=","ALXPt+eK6OoCW0E="]}');
INSERT INTO public.marks VALUES ('b4rjzb64bdip', 31, 'ba270eb52605de53', 1, '{"id":"ba270eb52605de53","kind":"insert","author":["ai:Writer","agent","25714dc83f757012"],"created_at":1798519849361,"quote":"five","source":"five","text":"","content":" six","status":"accepted","resolved":false,"replies":[],"anchor":["ALXPt+eK6OoCXQA=","ALXPt+eK6OoCYEE="]}');
INSERT INTO public.marks VALUES ('b4rjzb64bdip', 32, 'f989a6c158120165', 0, '{"id":"f989a6c158120165","kind":"comment","author":["Zo\u00eb","human","8934dbf0759f0143"],"created_at":1798519849383,"quote":"Doomed","source":"Doomed","text":"An orphan","content":"","status":"pending","resolved":false,"replies":[],"anchor":["ALXPt+eK6OoCZAA=","ALXPt+eK6OoCaUE="]}');
INSERT INTO public.marks VALUES ('b4rjzb64bdip', 33, '53230c20b11abe88', 0, '{"id":"53230c20b11abe88","kind":"delete","author":["Zo\u00eb","human","8934dbf0759f0143"],"created_at":1798519849414,"quote":"words","source":"words","text":"","content":"","status":"pending","resolved":false,"replies":[],"anchor":["ALXPt+eK6OoCawA=","ALXPt+eK6OoCb0E="]}');
INSERT INTO public.marks VALUES ('b4rjzb64bdip', 34, 'ed473a49ab8baa01', 0, '{"id":"ed473a49ab8baa01","kind":"replace","author":["Zo\u00eb","human","8934dbf0759f0143"],"created_at":1798519849449,"quote":"Shifting sands","source":"Shifting sands","text":"","content":"Firm ground","status":"pending","resolved":false,"replies":[],"anchor":["ALXPt+eK6OoCcgA=","ALXPt+eK6OoCf0E="]}');
INSERT INTO public.marks VALUES ('b4rjzb64bdip', 41, '1a632a7333a3a069', 0, '{"id":"1a632a7333a3a069","kind":"comment","author":["Zo\u00eb","human","8934dbf0759f0143"],"created_at":1798519852664,"quote":"Legal","source":"Legal","text":"Only once","content":"","status":"pending","resolved":false,"replies":[],"anchor":["ALXPt+eK6OoChgEA","ALXPt+eK6OoCigFB"]}');
INSERT INTO public.marks VALUES ('mvjwcixqy9jj', 2, '8363ebcef0e5922d', 0, '{"id":"8363ebcef0e5922d","kind":"comment","author":["Anonymous","human","2ba14338d9d8d28a"],"created_at":1798519853186,"quote":"Stays","source":"Stays","text":"On Stays","content":"","status":"pending","resolved":false,"replies":[],"anchor":["AJWar6q4x9MPAAA=","AJWar6q4x9MPBEE="]}');
INSERT INTO public.marks VALUES ('mvjwcixqy9jj', 3, '3dc331042568b7e3', 0, '{"id":"3dc331042568b7e3","kind":"comment","author":["Anonymous","human","2ba14338d9d8d28a"],"created_at":1798519853208,"quote":"Goes","source":"Goes","text":"On Goes","content":"","status":"pending","resolved":false,"replies":[],"anchor":["AJWar6q4x9MPDAA=","AJWar6q4x9MPD0E="]}');
INSERT INTO public.marks VALUES ('xspw7n7mnh2r', 2, '47de822bfd6e7c56', 0, '{"id":"47de822bfd6e7c56","kind":"comment","author":["Anonymous","human","8ec8f9c2a75ce0e9"],"created_at":1798519853341,"quote":"Stays","source":"Stays","text":"On Stays","content":"","status":"pending","resolved":false,"replies":[],"anchor":["AKzDrc//7KsKAAA=","AKzDrc//7KsKBEE="]}');
INSERT INTO public.marks VALUES ('xspw7n7mnh2r', 3, '3ddab9b5dfc516a5', 0, '{"id":"3ddab9b5dfc516a5","kind":"comment","author":["Anonymous","human","8ec8f9c2a75ce0e9"],"created_at":1798519853371,"quote":"Goes","source":"Goes","text":"On Goes","content":"","status":"pending","resolved":false,"replies":[],"anchor":["AKzDrc//7KsKDAA=","AKzDrc//7KsKD0E="]}');
INSERT INTO public.marks VALUES ('kiqkymjrwfu3', 4, '8201f2caf5d2e616', 0, '{"id":"8201f2caf5d2e616","kind":"comment","author":["Anonymous","human","0f0f9b658893d000"],"created_at":1798519853580,"quote":"Stays","source":"Stays","text":"On Stays","content":"","status":"pending","resolved":false,"replies":[],"anchor":["AKeRv8qj4JwIAAA=","AKeRv8qj4JwIBEE="]}');
INSERT INTO public.marks VALUES ('kiqkymjrwfu3', 4, '0bbd890434a4f4c1', 0, '{"id":"0bbd890434a4f4c1","kind":"comment","author":["Anonymous","human","0f0f9b658893d000"],"created_at":1798519853594,"quote":"Goes","source":"Goes","text":"On Goes","content":"","status":"pending","resolved":false,"replies":[],"anchor":["AQhtYXJrZG93bkE=","AQhtYXJrZG93bkE="]}');
INSERT INTO public.marks VALUES ('9y5auyujcs2u', 1, 'a04d7b02ef8b1814', 0, '{"id":"a04d7b02ef8b1814","kind":"replace","author":["Anonymous","human",""],"created_at":1798519853917,"quote":"red","source":"red","text":"","content":"brown","status":"pending","resolved":false,"replies":[],"anchor":["ALH//p3yxv0KAgA=","ALH//p3yxv0KBEE="]}');
INSERT INTO public.marks VALUES ('9y5auyujcs2u', 1, '03953916ddcc1ed8', 0, '{"id":"03953916ddcc1ed8","kind":"comment","author":["Anonymous","human",""],"created_at":1798519853917,"quote":"fox","source":"fox","text":"Why?","content":"","status":"pending","resolved":false,"replies":[],"anchor":["ALH//p3yxv0KBgA=","ALH//p3yxv0KCEE="]}');
INSERT INTO public.meta VALUES ('schema', '1');
INSERT INTO public.meta VALUES ('signing_key', '460e3f2ff6d65df8f20fb1a5f85899cdd139a1ff6ceecb8944a5d073d8e81ac2');
INSERT INTO public.projections VALUES ('3ckv29e6mzuy', 3, 1798512644708, '\x785e0ba92c484dd153f04e2d2851f8307f468342496a45891e17006b1508cd', 2700001113);
INSERT INTO public.projections VALUES ('7pysz8vsesbr', 4, 1798519848608, '\x785e734c2b492d5228c948554849cc4d4c4fd5e302003cd6060b', 3317381140);
INSERT INTO public.projections VALUES ('b4rjzb64bdip', 1, 1798519848678, '\x785e458d310ac2401045fb39c587b4923b0862252a7882d19d4d16363bb2190de972010b5b1b4bc939bc8927f0086e67f5dfe7f1f915f69113becfc7447468c3b9e07dfe4cb77fbca009eb1c1c8f0b9cd8bf67f8907bab8996f1dc328e628c86bb8ee1241a17b14b021b14d6661178bde4b2b94a312bd54e1c06cdaeaf511ebd85d4a0e7543a515561230d47a2ad62e09c39d958d30f1a0c3e04', 2755048733);
INSERT INTO public.projections VALUES ('mvjwcixqy9jj', 1, 1798519853153, '\x785e0b2e49ac2c56c8482d4ad55370cf4f2d56482c4facd4e30200624e07bf', 2631620566);
INSERT INTO public.projections VALUES ('xspw7n7mnh2r', 1, 1798519853283, '\x785e0b2e49ac2c56c8482d4ad55370cf4f2d56482c4facd4e30200624e07bf', 2631620566);
INSERT INTO public.projections VALUES ('kiqkymjrwfu3', 4, 1798519853612, '\x785e0b2e49ac2c56c8482d4ad5e302001d350411', 21259487);
INSERT INTO public.projections VALUES ('43a3zdcvhuf3', 1, 1798519853630, '\x785e535670c92fe6e2f2c9cc4b55f8307f4683427e5eaa1e17004ff80767', 3778168372);
INSERT INTO public.projections VALUES ('hfi24jfrq2k6', 1, 1798519853689, '\x785e73cb2c2a2ee1e5f2c9cc4b55c8cf4bd5e30ac9c82c4ae1f5492c2e01007a7108de', 2576089359);
INSERT INTO public.projections VALUES ('3337yfqanxqe', 1, 1798519853756, '\x785e73cb2c2a2ee1f2c9cc4b55c8cf4bd5e302002f9c0535', 1412593048);
INSERT INTO public.projections VALUES ('3a5pn89mmx6f', 1, 1798519853816, '\x785ef3c9cc4b55c807e20ff36734e87101002f3005ea', 603392953);
INSERT INTO public.projections VALUES ('p5z5tbnvwiuj', 1, 1798519853871, '\x785e734e4c3bbc52e151d31a533d2e0023e50514', 2414441845);
INSERT INTO public.projections VALUES ('9y5auyujcs2u', 1, 1798519853921, '\x785e7354284a4d5148cbafd0e3020014440342', 3862847315);
INSERT INTO public.projections VALUES ('kixdtn3ugkhx', 1, 1798519853970, '\x785ef3cf4b4ed5e30200072701be', 3016518780);
INSERT INTO public.receipts VALUES ('b4rjzb64bdip', '7857501ec88093bba823a53e74a27fd73f8f5322e5d1cdb0128217f36b4d51c9', '7e26d08cb28e03f04b2a863d6e81422c97b066d3853543404447e26d986bc768', '{"results":[{}],"eventId":32,"revision":40,"updatedAt":"2026-12-29T04:50:52.617Z"}', 1798519852617);
INSERT INTO public.receipts VALUES ('b4rjzb64bdip', '49c66f3b313f94f0adeaa2d6eac53035a937113d16d563cc03b3861ffdb83fd3', 'd5f62952746aa3581cbe40fe1e91e00f50f28bf45bfde79887224fe13e710b1b', '{"results":[{"markId":"1a632a7333a3a069","line":11}],"eventId":33,"revision":41,"updatedAt":"2026-12-29T04:50:52.664Z"}', 1798519852664);
INSERT INTO public.receipts VALUES ('b4rjzb64bdip', '701d02c19f9b208a302fe6ba59926a860390132ad469b9ab05db0b89c296e25b', '05d76466a641adb8c0495d69d3a834910ba20122fa6f8a3b77798298b795abeb', '{"id":"1844637c8555e948","name":"Final","revision":41,"updatedAt":"2026-12-29T04:50:52.664Z"}', 1798519852710);
INSERT INTO public.receipts VALUES ('', '44ac40b3d970980e9dda548d9179688e1072d3c28dad053cc6614d45233400b1', 'db2c9f8df1a6b7c4e85b9a63520c3e0e3441cfd231086b0d0e4d5263eb5319b6', '{"slug":"kixdtn3ugkhx","docId":"dea943c5-7cc2-40d2-810f-95fc8f7d04ee","createdAt":1798519853970,"links":["9b0da59c258475b0","6f62a288c864319e"]}', 1798519853970);
INSERT INTO public.set_aside VALUES ('7pysz8vsesbr', 1, 1798512644224, '\x785e6362dcf3bfabedfecefd3c0c2dbf26bd58dad8d0c0c120ec949a965f94aa509291aa9092989b989eaac7c508976564e4c84d2cca4ec92fcf63848b3232300200b6df1d8c', 1266722857, '0d3d9da2be47505a', 'snapshots');
INSERT INTO public.set_aside VALUES ('7pysz8vsesbr', 1, 1798512644224, '\x', 1, '0d3d9da2be47505a', 'log');
INSERT INTO public.set_aside VALUES ('7pysz8vsesbr', 2, 1798512644392, '\x', 2, '0d3d9da2be47505a', 'log');
INSERT INTO public.set_aside VALUES ('7pysz8vsesbr', 3, 1798512644478, '\x0101b0d89699ba82ec0600c4bcff8a86dfb9bf0c05bcff8a86dfb9bf0c0606447572696e6701bcff8a86dfb9bf0c010006', 0, '0d3d9da2be47505a', 'log');
INSERT INTO public.set_aside VALUES ('7pysz8vsesbr', 1, 1798512644224, '\x785e734a4dcb2f4a5528c948554849cc4d4c4fd5e302004402066c', 1727799419, '0d3d9da2be47505a', 'projections');
INSERT INTO public.snapshots VALUES ('3ckv29e6mzuy', 3, 1798512644708, '\x785e6366dcd9f778caabff2ddc0c2d2d279e2d6a6868e06010f04e2d2851f8307f468342496a45891e17235c8a91912337b1283b25bf3c8f9169edd9c9e799190ec225e1467d58c472042cf97e110b5c903da4b22035454f01a28d9101a808a693918111007e993cd7', 1130119679);
INSERT INTO public.snapshots VALUES ('7pysz8vsesbr', 4, 1798519848608, '\x785e6362dcdf32b163f99f77dc0c2d738ecfee6c6a68e06010724c2b492d5228c948554849cc4d4c4fd5e362844b323272e4261665a7e497e731c245191918014dfc1b41', 2102588527);
INSERT INTO public.snapshots VALUES ('b4rjzb64bdip', 1, 1798519848678, '\x785e6362fcbba2e74a73430307032323476e6251764a7e791e23e3d6f3db9f77bd78c5c4d002975fcea8ac10909398a7f061feac062eaee08ccc022073e2ca470dbd086ab9427e9e825b51664a62a58e427262dae1950a699945c5257a5c5c8e390519890a49a925890ae989b9b9890a29a93925894009ffbc548592f27c85928ca2d45485b4fcd222a09eb254a08c4b7e7e6e6a8a42797e514ab19e02d0c6b492ccbc7485e2c43c209f8b4b5959c127353d31878bcb2f5fa13cb1a82831afa4528f0bee2546064600452a55d5', 3128614565);
INSERT INTO public.snapshots VALUES ('mvjwcixqy9jj', 1, 1798519853153, '\x785e63629c3a6bfdaa1dc72ff333b4bcdad277a3a1a18183413cb824b1b2582123b528554fc13d3fb55821b13cb1528f8b11ae8291912337b1283b25bf3c8f112ecac8c008000df41e5c', 1150569966);
INSERT INTO public.snapshots VALUES ('xspw7n7mnh2r', 1, 1798519853283, '\x785e63625c7378edf9ff6f567331b4346d3f30abb1a18183413cb824b1b2582123b528554fc13d3fb55821b13cb1528f8b11ae8291912337b1283b25bf3c8f112ecac8c008000db51dae', 3345463625);
INSERT INTO public.snapshots VALUES ('kiqkymjrwfu3', 4, 1798519853612, '\x785e63625c3e71ffa9c50fe67030b4ccd8b5795f53430307034f70496265b142466a51aa1e17235c9891912337b1283b25bf3c8f112ecac8c00800c2aa19e5', 3704998985);
INSERT INTO public.snapshots VALUES ('43a3zdcvhuf3', 1, 1798519853630, '\x785e6362dc7e77f7eca686060e0646468edcc4a2ec94fcf23c46c699f3cfbf7cf5e82a1b430b5c5e4c59c125bf988bcb27332f55e1c3fc190d0af979a97a5c700318191801d36a1e69', 3686617925);
INSERT INTO public.snapshots VALUES ('hfi24jfrq2k6', 1, 1798519853689, '\x785e63627cdadc3879d7b977dc0c2d9b7e343e6f6e68e0609076cb2c2a2ee1e5f2c9cc4b55c8cf4bd5e30ac9c82c4ae1f5492c2e6184ab6264e4c84d2cca4ec92fcf63848b3232300200824e1fc6', 1670696687);
INSERT INTO public.snapshots VALUES ('3337yfqanxqe', 1, 1798519853756, '\x785e63625cf3fbe2ef4b076f7332b4cc5af7bda1b1a1818341c02db3a8b884cb27332f55213f2f558f8b112ec5c8c8919b58949d925f9ec708176564600400665b1c00', 524776427);
INSERT INTO public.snapshots VALUES ('3a5pn89mmx6f', 1, 1798519853816, '\x785e63623c73f9f78a8686060e0646468edcc4a2ec94fcf23c46c6fb738e5ebd7cf10033430b5c9edf27332f55211f883fcc9fd1a0c705d7c9c8c0080040661dcc', 3579061672);
INSERT INTO public.snapshots VALUES ('p5z5tbnvwiuj', 1, 1798519853871, '\x785e63629cfa7641d3d947af78185a5e3f9cbba5b1a1818381c73931edf04a85474d6b4cf5b818e1c28c8c1cb98945d929f9e5798c70514606460026221c54', 91241989);
INSERT INTO public.snapshots VALUES ('9y5auyujcs2u', 1, 1798519853921, '\x785e6362dcf8ffdfdc4fc7fe7231b46cbefa77617343030703b7a342516a8a425a7e851e17235c9491912337b1283b25bf3c8f112ecac8c00800001b1b63', 1642098912);
INSERT INTO public.snapshots VALUES ('kixdtn3ugkhx', 1, 1798519853970, '\x785e63625c7863ca9dc686060e0646468edcc4a2ec94fcf23c46c6e75b1eae5c71d49ba1052ecde69f979caac70557cfc8c00800f7cd17f0', 148873798);
INSERT INTO public.versions VALUES ('3ckv29e6mzuy', 'b697af814e30a8c5', NULL, 1, 1798512643873, '["Anonymous"]', '\x785ef34e2d2851f8307f468342496a45891e17003b400679');
INSERT INTO public.versions VALUES ('7pysz8vsesbr', '6c4549245e3e4633', NULL, 1, 1798512644224, '["Anonymous"]', '\x785e734a4dcb2f4a5528c948554849cc4d4c4fd5e302004402066c');
INSERT INTO public.versions VALUES ('3ckv29e6mzuy', 'b83d3add6b6735ec', NULL, 3, 1798512644708, '["Anonymous"]', '\x785e0ba92c484dd153f04e2d2851f8307f468342496a45891e17006b1508cd');
INSERT INTO public.versions VALUES ('7pysz8vsesbr', '6363d0d2ff48d357', NULL, 4, 1798519848608, '["Anonymous"]', '\x785e734c2b492d5228c948554849cc4d4c4fd5e302003cd6060b');
INSERT INTO public.versions VALUES ('b4rjzb64bdip', '74b2126a2c6c26a5', NULL, 1, 1798519848678, '["Anonymous"]', '\x785e458d310ac2401045fb39c587b4923b0862252a7882d19d4d16363bb2190de972010b5b1b4bc939bc8927f0086e67f5dfe7f1f915f69113becfc7447468c3b9e07dfe4cb77fbca009eb1c1c8f0b9cd8bf67f8907bab8996f1dc328e628c86bb8ee1241a17b14b021b14d6661178bde4b2b94a312bd54e1c06cdaeaf511ebd85d4a0e7543a515561230d47a2ad62e09c39d958d30f1a0c3e04');
INSERT INTO public.versions VALUES ('b4rjzb64bdip', 'd59ec2d0b6fcf8a2', NULL, 30, 1798519849361, '["ai:Writer"]', '\x785e458d310ac2401444fb7f8a81b4923b0862254650b0feba7f9385cd6ef8590de972010b5b1b4bc939bc8927f0086e67356f780c5360e739e0fb7c4c44fbc67519eff367bafde38518b05667785ce0ccf63dc33aed5349b4f45dc3384962d4dcb60c233e711655101c8e1552a322b0f1a27973956c5631b6623044357d89fc68930b357a0eb91315053652b327da460cacca218d25fd00fddd3da4');
INSERT INTO public.versions VALUES ('b4rjzb64bdip', '7316128a839eb6e5', NULL, 34, 1798519849482, '["ai:Writer"]', '\x785e458d310ac2401444fb7f8a81b4923b0862254650b0feba7f9385cd6ed8dd18d3e50216b63696927378134fe011dcce6adef018a6c0ceb2c3f7f99888f68de932dee7cf74fbc70bde611d8ce2718133ebf70c6d424c25d1d2760de324895173db3294d8c459544e703856484d1081f67dc89b8b209a6bb62bef5b51187c50b1447ed5c9b81a915dee4445818dd46c89b61e0387c02e8d25fd00031a3f18');
INSERT INTO public.versions VALUES ('b4rjzb64bdip', 'c20bb09048abaf01', NULL, 35, 1798519849517, '["Ann"]', '\x785e458db10dc2301444fb3fc5496e5176a0a142040924ea0ffe8e2d394e643b40ba2c40414b438932079b300123e08eea9eeee9740a5bcf01dfe76322da59d717bccf9fe9f68f17ba8055749ac7054e6cde338c8b2957444bdf5bc65132a3e1b66568f1998ba883607fa8916d1481e9865836674172d762cb8fc92e34481c742a8552584bc39e68d3e1c23172c863453f98683a23');
INSERT INTO public.versions VALUES ('b4rjzb64bdip', 'c9ff0e7259d89038', 'Draft ✍️', 36, 1798519849541, '["ai:Writer"]', '\x785e458db10dc2301444fb3fc549695176a0a142040924ea0ffe4e2c394ef4ed00e9b200052d0d25ca1c6cc2048c803baa7bbaa7d315d87a0ef83e1f13d1ae717dc6fbfc996eff78a10b58a9333c2e7062fb9e619dc654122d7ddf308e921835b72dc3884f9c451504fb4385d4a8086c3768de9c05d15db3cd3f36b95043c520723031974581b5d4ec89361d2eacca218d25fd0089cb3b7e');
INSERT INTO public.versions VALUES ('b4rjzb64bdip', 'e36ad1d4b6e5f23c', NULL, 37, 1798519852536, '["Ann"]', '\x785e454ebb0dc23014ec3dc549695176a0a142040924ea17fc1c5b729cc8311f77113d052534942873b009133002afa3bad37d745760ed29e0fb7c8c4a6daceb85dea6cf78fdc30b5dc0223a4d79863d99f704e3e2904aa5e6beb7849a13a1a1b62568f689c4a80263bbab906c6486e90e513a47c6e0cee2ca8e492e3488ac3150d0838845812537e4955a7538518c1452167d9b7b49d5598edd2fb0922ed50fc1f54346');
INSERT INTO public.versions VALUES ('b4rjzb64bdip', '174dfb564eff11ff', NULL, 38, 1798519852589, '["Gone"]', '\x785e454ebb0dc23014ec3dc549695176a0a142a44824ea97f839b6943891633eee227a0a4a682851e660132660045e4775a7fbe82e43d958ee19dfe76356aab46e147a5b3ef3f50f2f0c1e9be034a5151a32ef05c68529e64aadbbd1126a8e8496fa9ea0b98b2446e119d5be40b48119663804e91c19933b8b2b3b263adf22b0c6445e4f226619b6dc52a7d46ec08942201f93e8551a2555273976bfc04a3a573f51a74410');
INSERT INTO public.versions VALUES ('b4rjzb64bdip', 'b112779b78102729', NULL, 39, 1798519852617, '["Ann"]', '\x785e454ebb0dc23014ec3dc549695176a0a142040924ea17fc1c5b729cc8311f77113d052534942873b009133002afa3bad37d745760ed29e0fb7c8c4a6daceb85dea6cf78fdc30b5dc0223a4d79863d99f704e3e2904aa5e6beb7849a13a1a1b62568f689c4a80263bbab906c6486e90e513a47c6e0cee2ca8e492e3488ac3150d0838845812537e4955a7538518c1452167d9b7b49d5598edd2fb0922ed50fc1f54346');
INSERT INTO public.versions VALUES ('b4rjzb64bdip', '1844637c8555e948', 'Final', 41, 1798519852710, '["ai:Writer"]', '\x785e458e3d0ec2301483f79cc25257d43bb030218a4425e6d7e6a589d4a6551a7eb255ec0c8cb030a29e839b70028ec0db986cf9b36467d8b6e4f17d3e26a576d60d626ff367bafee585de63159ca6b4404de63d63e4baf73a576ad90e9650712434d47504cd6d2401856794fb02d1066698fe1060dc9131bab3501932d1f906813546f27a9430cbb0e6865aa5363d4e1402f998242fd320ad2ac9b3fb0556dab9fa0105e7439a');
INSERT INTO public.versions VALUES ('mvjwcixqy9jj', 'bf189a860c5f9048', NULL, 1, 1798519853153, '["Anonymous"]', '\x785e0b2e49ac2c56c8482d4ad55370cf4f2d56482c4facd4e30200624e07bf');
INSERT INTO public.versions VALUES ('xspw7n7mnh2r', 'd5dfdd339cae7e30', NULL, 1, 1798519853283, '["Anonymous"]', '\x785e0b2e49ac2c56c8482d4ad55370cf4f2d56482c4facd4e30200624e07bf');
INSERT INTO public.versions VALUES ('kiqkymjrwfu3', 'd411a57c52a23d52', NULL, 4, 1798519853612, '["Anonymous"]', '\x785e0b2e49ac2c56c8482d4ad5e302001d350411');
INSERT INTO public.versions VALUES ('43a3zdcvhuf3', '8b5b18b2f22e5860', NULL, 1, 1798519853630, '["Anonymous"]', '\x785e535670c92fe6e2f2c9cc4b55f8307f4683427e5eaa1e17004ff80767');
INSERT INTO public.versions VALUES ('hfi24jfrq2k6', '35f2851ce8a43529', NULL, 1, 1798519853689, '["Anonymous"]', '\x785e73cb2c2a2ee1e5f2c9cc4b55c8cf4bd5e30ac9c82c4ae1f5492c2e01007a7108de');
INSERT INTO public.versions VALUES ('3337yfqanxqe', 'efd2bf96bc2c5811', NULL, 1, 1798519853756, '["Anonymous"]', '\x785e73cb2c2a2ee1f2c9cc4b55c8cf4bd5e302002f9c0535');
INSERT INTO public.versions VALUES ('3a5pn89mmx6f', 'f41a19c7649d034d', NULL, 1, 1798519853816, '["Anonymous"]', '\x785ef3c9cc4b55c807e20ff36734e87101002f3005ea');
INSERT INTO public.versions VALUES ('p5z5tbnvwiuj', '7472745607e010c2', NULL, 1, 1798519853871, '["Anonymous"]', '\x785e734e4c3bbc52e151d31a533d2e0023e50514');
INSERT INTO public.versions VALUES ('9y5auyujcs2u', '2f1a9d1e92b35d1f', NULL, 1, 1798519853921, '["Anonymous"]', '\x785e7354284a4d5148cbafd0e3020014440342');
INSERT INTO public.versions VALUES ('kixdtn3ugkhx', 'd0c58e7a81fc80ba', NULL, 1, 1798519853970, '["Anonymous"]', '\x785ef3cf4b4ed5e30200072701be');
SELECT pg_catalog.setval('public.audit_id_seq', 94, true);
ALTER TABLE ONLY public.audit
    ADD CONSTRAINT audit_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.authors
    ADD CONSTRAINT authors_pkey PRIMARY KEY (slug, client, clock);
ALTER TABLE ONLY public.documents
    ADD CONSTRAINT documents_pkey PRIMARY KEY (slug);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (slug, id);
ALTER TABLE ONLY public.last_commits
    ADD CONSTRAINT last_commits_pkey PRIMARY KEY (connection);
ALTER TABLE ONLY public.links
    ADD CONSTRAINT links_pkey PRIMARY KEY (slug, id);
ALTER TABLE ONLY public.log
    ADD CONSTRAINT log_pkey PRIMARY KEY (slug, revision);
ALTER TABLE ONLY public.marks
    ADD CONSTRAINT marks_pkey PRIMARY KEY (slug, id);
ALTER TABLE ONLY public.meta
    ADD CONSTRAINT meta_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.projections
    ADD CONSTRAINT projections_pkey PRIMARY KEY (slug);
ALTER TABLE ONLY public.receipts
    ADD CONSTRAINT receipts_pkey PRIMARY KEY (slug, id);
ALTER TABLE ONLY public.snapshots
    ADD CONSTRAINT snapshots_pkey PRIMARY KEY (slug, revision);
ALTER TABLE ONLY public.versions
    ADD CONSTRAINT versions_pkey PRIMARY KEY (slug, id);
CREATE INDEX audit_by_document ON public.audit USING btree (slug, id);
CREATE INDEX marks_by_revision ON public.marks USING btree (slug, revision);

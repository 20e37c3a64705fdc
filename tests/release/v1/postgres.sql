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
INSERT INTO public.audit VALUES (1, 'giyu47ae897z', 1798512776678, 'Anonymous', '76c321b67778ffa8', 'document.create', NULL, 'applied', NULL, '52a639c41d6d3951', 0);
INSERT INTO public.audit VALUES (2, 'giyu47ae897z', 1798512776783, 'Anonymous', '76c321b67778ffa8', 'connection.opened', '8d9a1a7e19de9fd0', 'applied', NULL, '52a639c41d6d3951', 0);
INSERT INTO public.audit VALUES (3, 'dwqdnj3nsikn', 1798512776937, 'Anonymous', '11d98528c328579b', 'document.create', NULL, 'applied', NULL, '78755c98fd42ffc9', 0);
INSERT INTO public.audit VALUES (4, 'dwqdnj3nsikn', 1798512777006, NULL, '11d98528c328579b', 'comment.add', 'damage', 'applied', NULL, '78755c98fd42ffc9', 0);
INSERT INTO public.audit VALUES (5, 'dwqdnj3nsikn', 1798512777078, NULL, '11d98528c328579b', 'text.replace', 'Before', 'applied', NULL, '78755c98fd42ffc9', 0);
INSERT INTO public.audit VALUES (6, 'dwqdnj3nsikn', 1798519981735, NULL, '11d98528c328579b', 'comment.add', NULL, 'refused', 'PROJECTION_STALE', '78755c98fd42ffc9', 0);
INSERT INTO public.audit VALUES (7, 'dwqdnj3nsikn', 1798519981772, NULL, '11d98528c328579b', 'document.replace', NULL, 'applied', NULL, '631761d8479e673d', 1);
INSERT INTO public.audit VALUES (8, 'giyu47ae897z', 1798519981869, 'Anonymous', '76c321b67778ffa8', 'connection.opened', '00e1758b159ff01d', 'applied', NULL, '52a639c41d6d3951', 0);
INSERT INTO public.audit VALUES (9, 'g45cw7zx5qim', 1798519981923, 'Anonymous', 'e3ec4b7656057cde', 'document.create', NULL, 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (10, 'g45cw7zx5qim', 1798519981985, NULL, 'e3ec4b7656057cde', 'link.create', '35cf738a30c0698f', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (11, 'g45cw7zx5qim', 1798519982024, NULL, 'e3ec4b7656057cde', 'link.create', '466c9aae750c4d0b', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (12, 'g45cw7zx5qim', 1798519982071, NULL, 'e3ec4b7656057cde', 'link.create', '9d2b063808d7b6c4', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (13, 'g45cw7zx5qim', 1798519982096, NULL, 'e3ec4b7656057cde', 'link.create', 'd1f64259564483c5', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (14, 'g45cw7zx5qim', 1798519982129, NULL, 'e3ec4b7656057cde', 'link.create', '846d95079d884a8a', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (15, 'g45cw7zx5qim', 1798519982180, NULL, 'e3ec4b7656057cde', 'link.create', '9372783320737ae8', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (16, 'g45cw7zx5qim', 1798519982208, NULL, 'e3ec4b7656057cde', 'link.create', '2343fb8be0671fe9', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (17, 'g45cw7zx5qim', 1798519982246, NULL, 'e3ec4b7656057cde', 'link.create', '9deca8858f273308', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (18, 'g45cw7zx5qim', 1798519982276, NULL, 'e3ec4b7656057cde', 'link.create', '23e632eeb85e36c4', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (19, 'g45cw7zx5qim', 1798519982306, 'Zoë', '466c9aae750c4d0b', 'comment.add', '👩‍👩‍👧 on Friday', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (20, 'g45cw7zx5qim', 1798519982345, 'Writer', '2343fb8be0671fe9', 'suggestion.add', 'Alpha', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (21, 'g45cw7zx5qim', 1798519982379, 'Writer', '2343fb8be0671fe9', 'comment.reply', '👩‍👩‍👧 on Friday', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (22, 'g45cw7zx5qim', 1798519982418, 'Ann', '9d2b063808d7b6c4', 'comment.reply', '👩‍👩‍👧 on Friday', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (23, 'g45cw7zx5qim', 1798519982454, 'Zoë', '466c9aae750c4d0b', 'comment.reply', 'Alpha', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (24, 'g45cw7zx5qim', 1798519982491, 'Writer', '2343fb8be0671fe9', 'comment.add', NULL, 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (25, 'g45cw7zx5qim', 1798519982537, 'Ann', '9d2b063808d7b6c4', 'comment.add', NULL, 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (26, 'g45cw7zx5qim', 1798519982576, 'Ann', '9d2b063808d7b6c4', 'comment.resolve', NULL, 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (27, 'g45cw7zx5qim', 1798519982625, 'Ann', '9d2b063808d7b6c4', 'comment.add', 'café', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (28, 'g45cw7zx5qim', 1798519982656, 'Ann', '9d2b063808d7b6c4', 'comment.resolve', 'café', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (29, 'g45cw7zx5qim', 1798519982685, 'Ann', '9d2b063808d7b6c4', 'comment.unresolve', 'café', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (30, 'g45cw7zx5qim', 1798519982722, 'Zoë', '466c9aae750c4d0b', 'suggestion.add', 'gamma', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (31, 'g45cw7zx5qim', 1798519982767, 'Zoë', '466c9aae750c4d0b', 'suggestion.modify', 'gamma', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (32, 'g45cw7zx5qim', 1798519982801, 'Ann', '9d2b063808d7b6c4', 'suggestion.add', 'delta', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (33, 'g45cw7zx5qim', 1798519982833, 'Writer', '2343fb8be0671fe9', 'suggestion.add', 'two', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (34, 'g45cw7zx5qim', 1798519982864, 'Ann', '9d2b063808d7b6c4', 'suggestion.accept', 'two', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (35, 'g45cw7zx5qim', 1798519982894, 'Writer', '2343fb8be0671fe9', 'suggestion.add', 'three', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (36, 'g45cw7zx5qim', 1798519982926, 'Ann', '9d2b063808d7b6c4', 'suggestion.reject', 'three', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (37, 'g45cw7zx5qim', 1798519982965, 'Writer', '2343fb8be0671fe9', 'suggestion.add', 'four', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (38, 'g45cw7zx5qim', 1798519983005, 'Ann', '9d2b063808d7b6c4', 'suggestion.withdraw', 'four', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (39, 'g45cw7zx5qim', 1798519983061, 'Writer', '2343fb8be0671fe9', 'suggestion.add', 'five', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (40, 'g45cw7zx5qim', 1798519983100, 'Zoë', '466c9aae750c4d0b', 'comment.add', 'Doomed', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (41, 'g45cw7zx5qim', 1798519983137, 'Zoë', '466c9aae750c4d0b', 'suggestion.add', 'words', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (42, 'g45cw7zx5qim', 1798519983194, 'Zoë', '466c9aae750c4d0b', 'suggestion.add', 'Shifting sands', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (43, 'g45cw7zx5qim', 1798519983253, 'Ann', '9d2b063808d7b6c4', 'edit.apply', 'Doomed words. ', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (44, 'g45cw7zx5qim', 1798519983305, 'Writer', '2343fb8be0671fe9', 'edit.apply', 'line 9', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (45, 'g45cw7zx5qim', 1798519983340, NULL, 'e3ec4b7656057cde', 'version.create', 'd1d53e276d06f3e0', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (46, 'g45cw7zx5qim', 1798519983376, 'Ann', '9d2b063808d7b6c4', 'connection.opened', 'a48cebceb3500052', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (47, 'g45cw7zx5qim', 1798519985704, NULL, 'e3ec4b7656057cde', 'version.create', 'fee1af198a00406b', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (48, 'g45cw7zx5qim', 1798519985728, 'Gone', '23e632eeb85e36c4', 'rewrite.apply', 'Plan', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (49, 'g45cw7zx5qim', 1798519985758, 'Ann', '9d2b063808d7b6c4', 'version.restore', 'version fee1af198a00406b; Scheme', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (50, 'g45cw7zx5qim', 1798519985797, 'Writer', '2343fb8be0671fe9', 'text.replace', 'first', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (51, 'g45cw7zx5qim', 1798519985835, 'Zoë', '466c9aae750c4d0b', 'comment.add', 'Legal', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (52, 'g45cw7zx5qim', 1798519985861, 'Ann', '9d2b063808d7b6c4', 'version.create', '658a86ac78d50991', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (53, 'g45cw7zx5qim', 1798519985916, 'ai:Writer', '2343fb8be0671fe9', 'block.insert', 'line 1', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (54, 'g45cw7zx5qim', 1798519985937, NULL, 'e3ec4b7656057cde', 'document.title', NULL, 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (55, 'g45cw7zx5qim', 1798519985961, 'Writer', '2343fb8be0671fe9', 'presence', NULL, 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (56, 'g45cw7zx5qim', 1798519985978, 'Zoë', '466c9aae750c4d0b', 'review.request', NULL, 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (57, 'g45cw7zx5qim', 1798519986000, 'Writer', '2343fb8be0671fe9', 'review.finish', NULL, 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (58, 'g45cw7zx5qim', 1798519986022, 'Writer', '2343fb8be0671fe9', 'events.ack', NULL, 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (59, 'g45cw7zx5qim', 1798519986041, NULL, 'e3ec4b7656057cde', 'policy.set', 'legal; narrow', 'applied', NULL, 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (60, 'g45cw7zx5qim', 1798519986064, 'Writer', '2343fb8be0671fe9', 'text.replace', 'No w', 'refused', 'POLICY_DENIED', 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (61, 'g45cw7zx5qim', 1798519986088, 'Zoë', '466c9aae750c4d0b', 'text.replace', NULL, 'refused', 'FORBIDDEN', 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (63, 'g45cw7zx5qim', 1798519986131, NULL, 'e3ec4b7656057cde', 'link.change', '9deca8858f273308', 'applied', NULL, 'ffd5b6c405c3be57', 1);
INSERT INTO public.audit VALUES (64, 'g45cw7zx5qim', 1798519986160, NULL, 'e3ec4b7656057cde', 'link.revoke', '23e632eeb85e36c4', 'applied', NULL, 'ffd5b6c405c3be57', 2);
INSERT INTO public.audit VALUES (65, 'g45cw7zx5qim', 1798519986172, NULL, 'e3ec4b7656057cde', 'sessions.reset', NULL, 'applied', NULL, 'ffd5b6c405c3be57', 3);
INSERT INTO public.audit VALUES (67, '8kmu743p7br6', 1798519986257, NULL, 'c67485e763e9c132', 'comment.add', 'Stays', 'applied', NULL, 'ee4c734dc60371b6', 0);
INSERT INTO public.audit VALUES (68, '8kmu743p7br6', 1798519986286, NULL, 'c67485e763e9c132', 'comment.add', 'Goes', 'applied', NULL, 'ee4c734dc60371b6', 0);
INSERT INTO public.audit VALUES (69, '8kmu743p7br6', 1798519986310, NULL, 'c67485e763e9c132', 'document.pause', NULL, 'applied', NULL, 'ee4c734dc60371b6', 1);
INSERT INTO public.audit VALUES (70, '8kmu743p7br6', 1798519986339, NULL, 'c67485e763e9c132', 'document.resume', NULL, 'applied', NULL, 'ee4c734dc60371b6', 2);
INSERT INTO public.audit VALUES (71, '8kmu743p7br6', 1798519986354, NULL, 'c67485e763e9c132', 'document.pause', NULL, 'applied', NULL, 'ee4c734dc60371b6', 3);
INSERT INTO public.audit VALUES (73, '7p3d9buuhb82', 1798519986457, NULL, '2d844e33ce085d4d', 'comment.add', 'Stays', 'applied', NULL, 'c72755359a03b522', 0);
INSERT INTO public.audit VALUES (74, '7p3d9buuhb82', 1798519986498, NULL, '2d844e33ce085d4d', 'comment.add', 'Goes', 'applied', NULL, 'c72755359a03b522', 0);
INSERT INTO public.audit VALUES (75, '7p3d9buuhb82', 1798519986521, NULL, '2d844e33ce085d4d', 'document.revoke', NULL, 'applied', NULL, 'c72755359a03b522', 1);
INSERT INTO public.audit VALUES (77, 'tqx527v7r8n4', 1798519986613, NULL, '10e728e3c852429e', 'comment.add', 'Stays', 'applied', NULL, '3c3f5cf8566a93ac', 0);
INSERT INTO public.audit VALUES (78, 'tqx527v7r8n4', 1798519986653, NULL, '10e728e3c852429e', 'comment.add', 'Goes', 'applied', NULL, '3c3f5cf8566a93ac', 0);
INSERT INTO public.audit VALUES (79, 'tqx527v7r8n4', 1798519986693, NULL, '10e728e3c852429e', 'document.delete', NULL, 'applied', NULL, '3c3f5cf8566a93ac', 1);
INSERT INTO public.audit VALUES (81, 'd5vfy43ks7i2', 1798519986803, NULL, '4645bf7a9f23933d', 'comment.add', 'Stays', 'applied', NULL, 'e3baabc0cf229ba6', 0);
INSERT INTO public.audit VALUES (82, 'd5vfy43ks7i2', 1798519986862, NULL, '4645bf7a9f23933d', 'comment.add', 'Goes', 'applied', NULL, 'e3baabc0cf229ba6', 0);
INSERT INTO public.audit VALUES (83, 'd5vfy43ks7i2', 1798519986908, NULL, '4645bf7a9f23933d', 'document.replace', NULL, 'applied', NULL, 'ea3e22d7a3626ef9', 1);
INSERT INTO public.audit VALUES (85, '9f2spyt5j77p', 1798519987026, NULL, 'fff348ee1007712f', 'text.replace', 'one', 'applied', NULL, '575b3adfe8aaf1f1', 0);
INSERT INTO public.audit VALUES (87, 'n7ggkj9y2tfp', 1798519987109, NULL, '0552fcf03b63bcc2', 'text.replace', 'one', 'applied', NULL, '291c421f606e97b4', 0);
INSERT INTO public.audit VALUES (89, 'eghpdjqg2ab8', 1798519987218, NULL, 'b57f0db4ad33a466', 'text.replace', 'one', 'applied', NULL, '8fabf64338a9531c', 0);
INSERT INTO public.audit VALUES (91, 'q8zhi3uatem6', 1798519987306, NULL, 'f736d04ea5da340f', 'text.replace', 'one', 'applied', NULL, 'c2c8287d5ce9805e', 0);
INSERT INTO public.audit VALUES (62, 'g45cw7zx5qim', 1798519986108, NULL, NULL, 'comment.add', NULL, 'refused', 'UNAUTHORIZED', 'ffd5b6c405c3be57', 0);
INSERT INTO public.audit VALUES (66, '8kmu743p7br6', 1798519986207, 'Anonymous', 'c67485e763e9c132', 'document.create', NULL, 'applied', NULL, 'ee4c734dc60371b6', 0);
INSERT INTO public.audit VALUES (72, '7p3d9buuhb82', 1798519986377, 'Anonymous', '2d844e33ce085d4d', 'document.create', NULL, 'applied', NULL, 'c72755359a03b522', 0);
INSERT INTO public.audit VALUES (76, 'tqx527v7r8n4', 1798519986544, 'Anonymous', '10e728e3c852429e', 'document.create', NULL, 'applied', NULL, '3c3f5cf8566a93ac', 0);
INSERT INTO public.audit VALUES (80, 'd5vfy43ks7i2', 1798519986727, 'Anonymous', '4645bf7a9f23933d', 'document.create', NULL, 'applied', NULL, 'e3baabc0cf229ba6', 0);
INSERT INTO public.audit VALUES (84, '9f2spyt5j77p', 1798519986963, 'Anonymous', 'fff348ee1007712f', 'document.create', NULL, 'applied', NULL, '575b3adfe8aaf1f1', 0);
INSERT INTO public.audit VALUES (86, 'n7ggkj9y2tfp', 1798519987054, 'Anonymous', '0552fcf03b63bcc2', 'document.create', NULL, 'applied', NULL, '291c421f606e97b4', 0);
INSERT INTO public.audit VALUES (88, 'eghpdjqg2ab8', 1798519987147, 'Anonymous', 'b57f0db4ad33a466', 'document.create', NULL, 'applied', NULL, '8fabf64338a9531c', 0);
INSERT INTO public.audit VALUES (90, 'q8zhi3uatem6', 1798519987238, 'Anonymous', 'f736d04ea5da340f', 'document.create', NULL, 'applied', NULL, 'c2c8287d5ce9805e', 0);
INSERT INTO public.audit VALUES (92, 'hh5qbsmb55yj', 1798519987336, 'Anonymous', '33aad308fd365d6b', 'document.create', NULL, 'applied', NULL, '2316d9f373c93ebe', 0);
INSERT INTO public.audit VALUES (93, 'ch7yhcx5g2jf', 1798519987388, 'Anonymous', 'f50ec859607fc48c', 'document.create', NULL, 'applied', NULL, '5be0cd792fc6b396', 0);
INSERT INTO public.audit VALUES (94, 'y7tjusnbwi5a', 1798519987427, 'Anonymous', '77cf1aaa996cd19e', 'document.create', NULL, 'applied', NULL, 'cf96bada31bf7b10', 0);
INSERT INTO public.audit VALUES (95, 'y7tjusnbwi5a', 1798519989530, NULL, '77cf1aaa996cd19e', 'text.replace', 'Once', 'failed', 'LIVE_AUTHORITY_UNAVAILABLE', 'cf96bada31bf7b10', 0);
INSERT INTO public.authors VALUES ('giyu47ae897z', 1, 7195443717021979, 0, 'Anonymous', 'human', '76c321b67778ffa8');
INSERT INTO public.authors VALUES ('giyu47ae897z', 2, 2344676195, 0, 'Anonymous', 'human', '76c321b67778ffa8');
INSERT INTO public.authors VALUES ('dwqdnj3nsikn', 4, 3931890885748437, 0, 'Anonymous', 'human', '11d98528c328579b');
INSERT INTO public.authors VALUES ('giyu47ae897z', 4, 3103895683, 0, 'Anonymous', 'human', '76c321b67778ffa8');
INSERT INTO public.authors VALUES ('g45cw7zx5qim', 1, 6455300563388982, 0, 'Anonymous', 'human', 'e3ec4b7656057cde');
INSERT INTO public.authors VALUES ('g45cw7zx5qim', 26, 7890146291729549, 0, 'ai:Writer', 'agent', '2343fb8be0671fe9');
INSERT INTO public.authors VALUES ('g45cw7zx5qim', 37, 3900320878, 0, 'Ann', 'human', '9d2b063808d7b6c4');
INSERT INTO public.authors VALUES ('g45cw7zx5qim', 38, 7890146291729549, 11, 'Gone', 'human', '23e632eeb85e36c4');
INSERT INTO public.authors VALUES ('g45cw7zx5qim', 39, 7890146291729549, 17, 'Ann', 'human', '9d2b063808d7b6c4');
INSERT INTO public.authors VALUES ('g45cw7zx5qim', 40, 7890146291729549, 21, 'ai:Writer', 'agent', '2343fb8be0671fe9');
INSERT INTO public.authors VALUES ('8kmu743p7br6', 1, 5129659662433115, 0, 'Anonymous', 'human', 'c67485e763e9c132');
INSERT INTO public.authors VALUES ('7p3d9buuhb82', 1, 333508963813180, 0, 'Anonymous', 'human', '2d844e33ce085d4d');
INSERT INTO public.authors VALUES ('d5vfy43ks7i2', 4, 4626800101245964, 0, 'Anonymous', 'human', '4645bf7a9f23933d');
INSERT INTO public.authors VALUES ('9f2spyt5j77p', 1, 5424823556607471, 0, 'Anonymous', 'human', 'fff348ee1007712f');
INSERT INTO public.authors VALUES ('9f2spyt5j77p', 2, 7756412027599023, 0, 'Anonymous', 'human', 'fff348ee1007712f');
INSERT INTO public.authors VALUES ('n7ggkj9y2tfp', 1, 2714623211828790, 0, 'Anonymous', 'human', '0552fcf03b63bcc2');
INSERT INTO public.authors VALUES ('n7ggkj9y2tfp', 2, 3513796405702254, 0, 'Anonymous', 'human', '0552fcf03b63bcc2');
INSERT INTO public.authors VALUES ('eghpdjqg2ab8', 1, 7427090162534223, 0, 'Anonymous', 'human', 'b57f0db4ad33a466');
INSERT INTO public.authors VALUES ('eghpdjqg2ab8', 2, 2282392102300125, 0, 'Anonymous', 'human', 'b57f0db4ad33a466');
INSERT INTO public.authors VALUES ('q8zhi3uatem6', 1, 2076016676321915, 0, 'Anonymous', 'human', 'f736d04ea5da340f');
INSERT INTO public.authors VALUES ('q8zhi3uatem6', 2, 2198283111715770, 0, 'Anonymous', 'human', 'f736d04ea5da340f');
INSERT INTO public.authors VALUES ('hh5qbsmb55yj', 1, 1976789118844275, 0, 'Anonymous', 'human', '33aad308fd365d6b');
INSERT INTO public.authors VALUES ('ch7yhcx5g2jf', 1, 5355258265685336, 0, 'Anonymous', 'human', 'f50ec859607fc48c');
INSERT INTO public.authors VALUES ('y7tjusnbwi5a', 1, 5949178271397453, 0, 'Anonymous', 'human', '77cf1aaa996cd19e');
INSERT INTO public.documents VALUES ('d5vfy43ks7i2', '8541e9bb-f304-422b-ab98-52072e721f96', 'replaced', 'ACTIVE', 'ea3e22d7a3626ef9', 1, 5, 4, 4, 4, 1798519986727, 1798519986905, 1798519986905, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.documents VALUES ('9f2spyt5j77p', 'd42cc062-4f35-4d41-97c1-a1a1763b2406', 'crlf with a bom', 'ACTIVE', '575b3adfe8aaf1f1', 0, 2, 2, 1, 2, 1798519986963, 1798519987023, 1798519987023, '{"encoding":"utf-8","bom":true,"eol":"\r\n"}', '[]', '["Anonymous"]');
INSERT INTO public.documents VALUES ('n7ggkj9y2tfp', '3c7979bb-94aa-4865-9f64-7654098e6254', 'mixed line ends', 'ACTIVE', '291c421f606e97b4', 0, 2, 2, 1, 2, 1798519987054, 1798519987105, 1798519987105, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '["Anonymous"]');
INSERT INTO public.documents VALUES ('dwqdnj3nsikn', 'c69e877a-19dd-44f6-9a66-b23b344452e7', 'healed', 'ACTIVE', '631761d8479e673d', 1, 5, 4, 4, 4, 1798512776937, 1798519981770, 1798519981770, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.documents VALUES ('eghpdjqg2ab8', '11716324-6a05-4990-95c3-9305ce7cdab2', 'cr', 'ACTIVE', '8fabf64338a9531c', 0, 2, 2, 1, 2, 1798519987147, 1798519987214, 1798519987214, '{"encoding":"utf-8","bom":false,"eol":"\r"}', '[]', '["Anonymous"]');
INSERT INTO public.documents VALUES ('g45cw7zx5qim', '94a80b37-82fb-40c3-ba7d-82fb53909625', 'It''s a "plan" 🚀', 'ACTIVE', 'ffd5b6c405c3be57', 3, 47, 42, 1, 38, 1798519981923, 1798519986171, 1798519985906, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[{"id":"legal","section":"Legal"},{"id":"narrow","ops":["edit.apply"],"contains":"Ship","links":["2343fb8be0671fe9"]}]', '["ai:Writer"]');
INSERT INTO public.documents VALUES ('q8zhi3uatem6', '6715b474-648b-42e2-815e-429cba9dd0fc', 'utf-16', 'ACTIVE', 'c2c8287d5ce9805e', 0, 2, 2, 1, 2, 1798519987238, 1798519987305, 1798519987305, '{"encoding":"utf-16le","bom":true,"eol":"\r\n"}', '[]', '["Anonymous"]');
INSERT INTO public.documents VALUES ('hh5qbsmb55yj', '2316beb1-4e8d-4b6f-b45f-3ee2fb0cbee5', 'windows-1252', 'ACTIVE', '2316d9f373c93ebe', 0, 1, 1, 1, 1, 1798519987336, 1798519987337, 1798519987337, '{"encoding":"windows-1252","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.documents VALUES ('ch7yhcx5g2jf', 'e92d1a42-b738-40df-b852-bdde58a52582', 'imported', 'ACTIVE', '5be0cd792fc6b396', 0, 1, 1, 1, 1, 1798519987388, 1798519987389, 1798519987389, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.documents VALUES ('8kmu743p7br6', '2c51cd3d-de69-4987-a77c-65d90c03e5fc', 'paused', 'PAUSED', 'ee4c734dc60371b6', 3, 6, 1, 1, 6, 1798519986207, 1798519986354, 1798519986208, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.documents VALUES ('y7tjusnbwi5a', 'bde68148-0e2b-4843-a234-4e5a7e13d87d', 'Untitled', 'ACTIVE', 'cf96bada31bf7b10', 0, 1, 1, 1, 1, 1798519987427, 1798519987427, 1798519987427, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.documents VALUES ('giyu47ae897z', 'a8379dc6-c19b-4866-b1cb-489f9386045c', 'compacted', 'ACTIVE', '52a639c41d6d3951', 0, 4, 4, 1, 3, 1798512776678, 1798519981898, 1798519981898, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '["Anonymous"]');
INSERT INTO public.documents VALUES ('7p3d9buuhb82', 'a177ea7c-2837-4e36-a2d9-5d1f13016c08', 'revoked', 'REVOKED', 'c72755359a03b522', 1, 4, 1, 1, 4, 1798519986377, 1798519986521, 1798519986378, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.documents VALUES ('tqx527v7r8n4', '09ad45fa-fd09-4777-8077-e84bc90f1081', '', 'DELETED', '3c3f5cf8566a93ac', 1, 4, 1, 1, 4, 1798519986544, 1798519986693, 1798519986544, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.events VALUES ('giyu47ae897z', 1, 'document.created', '{"title":"compacted"}', 'Anonymous', 1798512776679, NULL, NULL);
INSERT INTO public.events VALUES ('dwqdnj3nsikn', 1, 'document.created', '{"title":"healed"}', 'Anonymous', 1798512776937, NULL, NULL);
INSERT INTO public.events VALUES ('dwqdnj3nsikn', 2, 'comment.added', '{"markId":"439368db99fff177","quote":"damage","text":"Carried over","by":"Anonymous"}', 'Anonymous', 1798512777005, NULL, NULL);
INSERT INTO public.events VALUES ('dwqdnj3nsikn', 3, 'agent.edit', '{"operations":[{"type":"text.replace"}],"by":"Anonymous"}', 'Anonymous', 1798512777071, NULL, NULL);
INSERT INTO public.events VALUES ('giyu47ae897z', 2, 'document.edited', '{"by":["Anonymous"],"revision":3}', 'Anonymous', 1798512777308, NULL, NULL);
INSERT INTO public.events VALUES ('dwqdnj3nsikn', 4, 'document.replaced', '{"run":"631761d8479e673d"}', 'Anonymous', 1798519981770, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 4, 'comment.replied', '{"markId":"1a7416db568d0294","text":"A reply \ud83d\udc4d","by":"ai:Writer"}', 'ai:Writer', 1798519982378, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 5, 'comment.replied', '{"markId":"1a7416db568d0294","text":"A reply \ud83d\udc4d","by":"Ann"}', 'Ann', 1798519982418, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 6, 'comment.replied', '{"markId":"95f31ae2e53d09e9","text":"A reply \ud83d\udc4d","by":"Zo\u00eb"}', 'Zoë', 1798519982453, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 7, 'comment.added', '{"markId":"f56219d5423bfb91","quote":"","text":"On the whole document","by":"ai:Writer"}', 'ai:Writer', 1798519982491, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 8, 'comment.added', '{"markId":"6f5aa1b8cd59b42d","quote":"","text":"Done","by":"Ann"}', 'Ann', 1798519982536, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 9, 'comment.resolved', '{"markId":"6f5aa1b8cd59b42d","by":"Ann"}', 'Ann', 1798519982576, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 10, 'comment.added', '{"markId":"16c3e1bffc2cdaf9","quote":"caf\u00e9","text":"Reopened","by":"Ann"}', 'Ann', 1798519982624, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 11, 'comment.resolved', '{"markId":"16c3e1bffc2cdaf9","by":"Ann"}', 'Ann', 1798519982655, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 12, 'comment.unresolved', '{"markId":"16c3e1bffc2cdaf9","by":"Ann"}', 'Ann', 1798519982683, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 13, 'suggestion.insert.added', '{"markId":"455995d13ddb9738","quote":"gamma","content":" ray","by":"Zo\u00eb"}', 'Zoë', 1798519982719, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 14, 'suggestion.modified', '{"markId":"455995d13ddb9738","quote":"gamma","content":" rays","by":"Zo\u00eb"}', 'Zoë', 1798519982766, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 15, 'suggestion.delete.added', '{"markId":"547ff52e00e9bc0f","quote":"delta","content":"","by":"Ann"}', 'Ann', 1798519982800, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 16, 'suggestion.replace.added', '{"markId":"948bede81118b21e","quote":"two","content":"TWO","by":"ai:Writer"}', 'ai:Writer', 1798519982832, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 17, 'suggestion.accepted', '{"markId":"948bede81118b21e","status":"accepted","by":"Ann"}', 'Ann', 1798519982863, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 18, 'suggestion.replace.added', '{"markId":"3fb019808cef0a3d","quote":"three","content":"THREE","by":"ai:Writer"}', 'ai:Writer', 1798519982894, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 19, 'suggestion.rejected', '{"markId":"3fb019808cef0a3d","status":"rejected","by":"Ann"}', 'Ann', 1798519982925, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 20, 'suggestion.replace.added', '{"markId":"85267c361cef0d2d","quote":"four","content":"FOUR","by":"ai:Writer"}', 'ai:Writer', 1798519982964, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 21, 'suggestion.rejected', '{"markId":"85267c361cef0d2d","status":"rejected","by":"Ann"}', 'Ann', 1798519983004, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 22, 'suggestion.insert.added', '{"markId":"5db5eef0b1a09714","quote":"five","content":" six","by":"ai:Writer"}', 'ai:Writer', 1798519983054, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 23, 'suggestion.accepted', '{"markId":"5db5eef0b1a09714","status":"accepted","by":"ai:Writer"}', 'ai:Writer', 1798519983054, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 24, 'comment.added', '{"markId":"f12339fb463a5483","quote":"Doomed","text":"An orphan","by":"Zo\u00eb"}', 'Zoë', 1798519983099, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 25, 'suggestion.delete.added', '{"markId":"832dbed3c8966f62","quote":"words","content":"","by":"Zo\u00eb"}', 'Zoë', 1798519983136, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 26, 'suggestion.replace.added', '{"markId":"ee58da79b89c7e5a","quote":"Shifting sands","content":"Firm ground","by":"Zo\u00eb"}', 'Zoë', 1798519983193, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 27, 'agent.edit', '{"operations":[{"type":"edit.apply"}],"by":"Ann"}', 'Ann', 1798519983242, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 28, 'agent.edit', '{"operations":[{"type":"edit.apply"}],"by":"ai:Writer"}', 'ai:Writer', 1798519983299, NULL, NULL);
INSERT INTO public.events VALUES ('giyu47ae897z', 3, 'document.edited', '{"by":["Anonymous"],"revision":4}', 'Anonymous', 1798519984643, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 29, 'document.edited', '{"by":["Ann"],"revision":37}', 'Ann', 1798519985655, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 30, 'document.rewritten', '{"mode":"changes","by":"Gone"}', 'Gone', 1798519985725, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 31, 'document.restored', '{"by":"Ann"}', 'Ann', 1798519985750, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 32, 'agent.edit', '{"operations":[{"type":"text.replace"}],"by":"ai:Writer"}', 'ai:Writer', 1798519985789, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 33, 'comment.added', '{"markId":"4a07a2832a21e9c2","quote":"Legal","text":"Only once","by":"Zo\u00eb"}', 'Zoë', 1798519985833, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 34, 'agent.edit.v2', '{"operations":[{"type":"block.insert"}],"by":"ai:Writer"}', 'ai:Writer', 1798519985906, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 35, 'document.title.updated', '{"title":"It''s a \"plan\" \ud83d\ude80"}', 'Anonymous', 1798519985937, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 36, 'agent.presence', '{"id":"ai:Writer","name":"Writer","status":"reading","details":"Legal","at":"2026-12-29T04:53:05.960Z"}', 'ai:Writer', 1798519985960, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 37, 'review.requested', '{"text":"Please look","by":"Zo\u00eb"}', 'Zoë', 1798519985976, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 38, 'review.finished', '{"text":"Looked","by":"ai:Writer"}', 'ai:Writer', 1798519985999, NULL, NULL);
INSERT INTO public.events VALUES ('g45cw7zx5qim', 1, 'document.created', '{"title":"review"}', 'Anonymous', 1798519981924, 1798519986019, 'ai:Writer');
INSERT INTO public.events VALUES ('g45cw7zx5qim', 2, 'comment.added', '{"markId":"1a7416db568d0294","quote":"\ud83d\udc69\u200d\ud83d\udc69\u200d\ud83d\udc67 on Friday","text":"Sure? \ud83e\udd14\nIt''s soon.","by":"Zo\u00eb"}', 'Zoë', 1798519982304, 1798519986019, 'ai:Writer');
INSERT INTO public.events VALUES ('g45cw7zx5qim', 3, 'suggestion.replace.added', '{"markId":"95f31ae2e53d09e9","quote":"Alpha","content":"\u00c5lpha","by":"ai:Writer"}', 'ai:Writer', 1798519982344, 1798519986019, 'ai:Writer');
INSERT INTO public.events VALUES ('8kmu743p7br6', 1, 'document.created', '{"title":"paused"}', 'Anonymous', 1798519986208, NULL, NULL);
INSERT INTO public.events VALUES ('8kmu743p7br6', 2, 'comment.added', '{"markId":"673ea23b175ece93","quote":"Stays","text":"On Stays","by":"Anonymous"}', 'Anonymous', 1798519986256, NULL, NULL);
INSERT INTO public.events VALUES ('8kmu743p7br6', 3, 'comment.added', '{"markId":"db22de5f9b3d2bb2","quote":"Goes","text":"On Goes","by":"Anonymous"}', 'Anonymous', 1798519986285, NULL, NULL);
INSERT INTO public.events VALUES ('8kmu743p7br6', 4, 'document.paused', '{}', 'Anonymous', 1798519986310, NULL, NULL);
INSERT INTO public.events VALUES ('8kmu743p7br6', 5, 'document.resumed', '{}', 'Anonymous', 1798519986339, NULL, NULL);
INSERT INTO public.events VALUES ('8kmu743p7br6', 6, 'document.paused', '{}', 'Anonymous', 1798519986354, NULL, NULL);
INSERT INTO public.events VALUES ('7p3d9buuhb82', 1, 'document.created', '{"title":"revoked"}', 'Anonymous', 1798519986378, NULL, NULL);
INSERT INTO public.events VALUES ('7p3d9buuhb82', 2, 'comment.added', '{"markId":"3cf50d06c148e03c","quote":"Stays","text":"On Stays","by":"Anonymous"}', 'Anonymous', 1798519986456, NULL, NULL);
INSERT INTO public.events VALUES ('7p3d9buuhb82', 3, 'comment.added', '{"markId":"1bee72706ee29c5b","quote":"Goes","text":"On Goes","by":"Anonymous"}', 'Anonymous', 1798519986497, NULL, NULL);
INSERT INTO public.events VALUES ('7p3d9buuhb82', 4, 'document.revoked', '{}', 'Anonymous', 1798519986521, NULL, NULL);
INSERT INTO public.events VALUES ('9f2spyt5j77p', 1, 'document.created', '{"title":"crlf with a bom"}', 'Anonymous', 1798519986964, NULL, NULL);
INSERT INTO public.events VALUES ('n7ggkj9y2tfp', 1, 'document.created', '{"title":"mixed line ends"}', 'Anonymous', 1798519987055, NULL, NULL);
INSERT INTO public.events VALUES ('eghpdjqg2ab8', 1, 'document.created', '{"title":"cr"}', 'Anonymous', 1798519987148, NULL, NULL);
INSERT INTO public.events VALUES ('q8zhi3uatem6', 1, 'document.created', '{"title":"utf-16"}', 'Anonymous', 1798519987239, NULL, NULL);
INSERT INTO public.events VALUES ('tqx527v7r8n4', 4, 'document.deleted', '{}', 'Anonymous', 1798519986693, NULL, NULL);
INSERT INTO public.events VALUES ('d5vfy43ks7i2', 4, 'document.replaced', '{"run":"ea3e22d7a3626ef9"}', 'Anonymous', 1798519986905, NULL, NULL);
INSERT INTO public.events VALUES ('9f2spyt5j77p', 2, 'agent.edit', '{"operations":[{"type":"text.replace"}],"by":"Anonymous"}', 'Anonymous', 1798519987023, NULL, NULL);
INSERT INTO public.events VALUES ('n7ggkj9y2tfp', 2, 'agent.edit', '{"operations":[{"type":"text.replace"}],"by":"Anonymous"}', 'Anonymous', 1798519987105, NULL, NULL);
INSERT INTO public.events VALUES ('eghpdjqg2ab8', 2, 'agent.edit', '{"operations":[{"type":"text.replace"}],"by":"Anonymous"}', 'Anonymous', 1798519987214, NULL, NULL);
INSERT INTO public.events VALUES ('q8zhi3uatem6', 2, 'agent.edit', '{"operations":[{"type":"text.replace"}],"by":"Anonymous"}', 'Anonymous', 1798519987305, NULL, NULL);
INSERT INTO public.events VALUES ('hh5qbsmb55yj', 1, 'document.created', '{"title":"windows-1252"}', 'Anonymous', 1798519987337, NULL, NULL);
INSERT INTO public.events VALUES ('ch7yhcx5g2jf', 1, 'document.created', '{"title":"imported"}', 'Anonymous', 1798519987389, NULL, NULL);
INSERT INTO public.events VALUES ('y7tjusnbwi5a', 1, 'document.created', '{"title":"Untitled"}', 'Anonymous', 1798519987427, NULL, NULL);
INSERT INTO public.last_commits VALUES (2013367226353133959, 6, '2026-12-29 04:52:57.073391+00');
INSERT INTO public.last_commits VALUES (4853412543526843763, 5, '2026-12-29 04:52:57.297719+00');
INSERT INTO public.last_commits VALUES (2129426614593610515, 78, '2026-12-29 04:53:07.300244+00');
INSERT INTO public.last_commits VALUES (4441096252843741702, 6, '2026-12-29 04:53:07.557647+00');
INSERT INTO public.last_commits VALUES (6443028342532957827, 38, '2026-12-29 04:53:09.531241+00');
INSERT INTO public.links VALUES ('giyu47ae897z', 1, '76c321b67778ffa8', '0e1a0e19e5eafda3d75ce565d34937395f23ac3dd19b3260b7fa61ae8be159c3', 'owner', NULL, 'human', 1798512776678, 0);
INSERT INTO public.links VALUES ('giyu47ae897z', 1, 'dd44093119d4b1f4', '70b838ee50f88c94258b0535db212ca5a8d82badd29286fe5542603f6aaf0b26', 'editor', NULL, 'human', 1798512776678, 0);
INSERT INTO public.links VALUES ('dwqdnj3nsikn', 1, '11d98528c328579b', '932270ff2ed77416a920bd7da51a34d6c33e03d850a876008d91dff92458a117', 'owner', NULL, 'human', 1798512776937, 0);
INSERT INTO public.links VALUES ('dwqdnj3nsikn', 1, '8e6ad3a01c7e49b8', 'cdbce58c07a2b9ebe670d2d01acf23b6b7f4659e238453e4e6f6de55bac8cb4b', 'editor', NULL, 'human', 1798512776937, 0);
INSERT INTO public.links VALUES ('g45cw7zx5qim', 1, 'e3ec4b7656057cde', '020e0fc3108fbe40ac815888f3412355ca26a9b98f80971181cab3a58defa78e', 'owner', NULL, 'human', 1798519981923, 0);
INSERT INTO public.links VALUES ('g45cw7zx5qim', 1, '26d4f636c51c7201', 'cbb9a30d3b5fc2b9d50526b890d79074f52003405d51a7153bebdc9b9f3d9c0b', 'editor', NULL, 'human', 1798519981923, 0);
INSERT INTO public.links VALUES ('g45cw7zx5qim', 2, '35cf738a30c0698f', 'd411b0735c2b14d18bef57be66688f2202a1c8ade9889f1ea87714ed97d60b74', 'viewer', NULL, 'human', 1798519981984, 0);
INSERT INTO public.links VALUES ('g45cw7zx5qim', 3, '466c9aae750c4d0b', '76ae2e804e41a145e7177fd9fee8511e3f138315712b54f5a3eabd355ef41e77', 'commenter', 'Zoë', 'human', 1798519982019, 0);
INSERT INTO public.links VALUES ('g45cw7zx5qim', 4, '9d2b063808d7b6c4', '37ba83c12a841e473dd2b57173b02ba38e98b987d5927c93f3649759ce333c60', 'editor', 'Ann', 'human', 1798519982071, 0);
INSERT INTO public.links VALUES ('g45cw7zx5qim', 5, 'd1f64259564483c5', 'e70c2030ad88694ecf469366a1af8f9c99479fdc91db943b476f613e276741a0', 'owner', NULL, 'human', 1798519982095, 0);
INSERT INTO public.links VALUES ('g45cw7zx5qim', 6, '846d95079d884a8a', 'b7aec72ef4aec4448e6abef3ca48d6dd340a2f26f7685591246ac453ec588d36', 'viewer', 'Reader', 'agent', 1798519982129, 0);
INSERT INTO public.links VALUES ('g45cw7zx5qim', 7, '9372783320737ae8', '47d7704a3f5a5eec4a3190b2e39df7060cabfc39605aa171a5ad052561123b10', 'commenter', 'Critic', 'agent', 1798519982180, 0);
INSERT INTO public.links VALUES ('g45cw7zx5qim', 8, '2343fb8be0671fe9', '5a4859179f6574af5482c1c2736817e91a6bf6b6794c9e5eb4e31efc23ef2e8b', 'editor', 'Writer', 'agent', 1798519982208, 0);
INSERT INTO public.links VALUES ('g45cw7zx5qim', 45, '9deca8858f273308', '2dd2d824e02a827aad051bb3d8a9ba617f3a0d145a05932347c10d4787230fc8', 'viewer', NULL, 'human', 1798519982245, 0);
INSERT INTO public.links VALUES ('g45cw7zx5qim', 46, '23e632eeb85e36c4', 'ce29f0e303da6807c8265a79b6056e5a168bf5c840db619ad7135d290616aa27', 'editor', 'Gone', 'human', 1798519982275, 1);
INSERT INTO public.links VALUES ('8kmu743p7br6', 1, 'c67485e763e9c132', 'c053f5b7ce3384087ff3b3fcc6bb33631f23da58525cdbd4f1f04a20b642f6c0', 'owner', NULL, 'human', 1798519986207, 0);
INSERT INTO public.links VALUES ('8kmu743p7br6', 1, 'c3238d624ed5b1f5', 'aebacec6f8786790663e850cc71ebd7b2b14c5aafbb2f2f90241ae745fa3b0db', 'editor', NULL, 'human', 1798519986207, 0);
INSERT INTO public.links VALUES ('7p3d9buuhb82', 1, '2d844e33ce085d4d', 'f0a20cad979f4fc8ac0f9672bc84bc427873f8c1c590be8050c1db43a095530c', 'owner', NULL, 'human', 1798519986377, 0);
INSERT INTO public.links VALUES ('7p3d9buuhb82', 4, 'bacd693fa617cfc9', 'bd22fd62c72a9f1e63f65883bec5172e263fc2ac7606f2b3ec379d8601268df8', 'editor', NULL, 'human', 1798519986377, 1);
INSERT INTO public.links VALUES ('tqx527v7r8n4', 1, '10e728e3c852429e', '1f990c640f1e06b28d8a6254ee0e551e13d3708415e9bc12716825c1167357db', 'owner', NULL, 'human', 1798519986544, 0);
INSERT INTO public.links VALUES ('tqx527v7r8n4', 1, 'b6b1bd164f653377', 'f28bcb0b966aedb2e8af28ea20f7c24843838c605071503f816fd480d0e806da', 'editor', NULL, 'human', 1798519986544, 0);
INSERT INTO public.links VALUES ('d5vfy43ks7i2', 1, '4645bf7a9f23933d', 'd5c6fe18364d1180084b2646ae5700c23dab6b4414d9669cdc5d158cfaff3b17', 'owner', NULL, 'human', 1798519986727, 0);
INSERT INTO public.links VALUES ('d5vfy43ks7i2', 1, '5d837d213d0b7628', '0b014d0ed616cb30e6cb2ffa322cc59fb3bd64d4c5a9660a194d8574d871b9dc', 'editor', NULL, 'human', 1798519986727, 0);
INSERT INTO public.links VALUES ('9f2spyt5j77p', 1, 'fff348ee1007712f', '8881d3d7f1488b9d50e61c69bcab4693cfd25922d87e29483fe25a48eaa8e1a6', 'owner', NULL, 'human', 1798519986963, 0);
INSERT INTO public.links VALUES ('9f2spyt5j77p', 1, 'a391ee6721c1cc43', '358611aabd232df23dee8b5020454e86deefe5c2ef8f6617ad80847b8806a022', 'editor', NULL, 'human', 1798519986963, 0);
INSERT INTO public.links VALUES ('n7ggkj9y2tfp', 1, '0552fcf03b63bcc2', 'c9ee47b80fd0276452df43db1d77e5aaeae5e49b104c4baed50379cceb718a6b', 'owner', NULL, 'human', 1798519987054, 0);
INSERT INTO public.links VALUES ('n7ggkj9y2tfp', 1, 'db0a7e7840bda55a', '6d6691a45c01520eba6492418277e90652ae0185c47f4139310a82866eb2504c', 'editor', NULL, 'human', 1798519987054, 0);
INSERT INTO public.links VALUES ('eghpdjqg2ab8', 1, 'b57f0db4ad33a466', '9d1b62c47bb50e1ddbb5f6003e03bba9fee6a93036b342f8fc9e0123e77768cf', 'owner', NULL, 'human', 1798519987147, 0);
INSERT INTO public.links VALUES ('eghpdjqg2ab8', 1, 'd8d7bf3d8043c4cc', 'a6403cc4105168c9c8adc1900121f78088f708b41f23a5f9c27961c40361a29c', 'editor', NULL, 'human', 1798519987147, 0);
INSERT INTO public.links VALUES ('q8zhi3uatem6', 1, 'f736d04ea5da340f', '61e3590d052e614b803046595763bc97b500118eda4021ebdd5c182525d03ccd', 'owner', NULL, 'human', 1798519987238, 0);
INSERT INTO public.links VALUES ('q8zhi3uatem6', 1, 'c30ffc3d711b6d69', '54f4072dba4169fe84e497aaf1a918c761bc8c63d1d498de0b4ea546f9eea4d6', 'editor', NULL, 'human', 1798519987238, 0);
INSERT INTO public.links VALUES ('hh5qbsmb55yj', 1, '33aad308fd365d6b', '70d86ff5e7e5de93c03f4cbc739f0d25ed1093d631e32a9b8dfdc65405559516', 'owner', NULL, 'human', 1798519987336, 0);
INSERT INTO public.links VALUES ('hh5qbsmb55yj', 1, 'e050619e34787c36', 'e62819007ae2e1079a0930445c3eed3e8b1f3dc2522a4787f125b581d982be8e', 'editor', NULL, 'human', 1798519987336, 0);
INSERT INTO public.links VALUES ('ch7yhcx5g2jf', 1, 'f50ec859607fc48c', '23cf0188d824433d3b309a1c21a96f63c0fcc5cc5474dce91beb73c958b05cbd', 'owner', NULL, 'human', 1798519987388, 0);
INSERT INTO public.links VALUES ('ch7yhcx5g2jf', 1, '18f674435451da17', '21bff79c33a75fced7c779f48a464a8cac858a64ef45df5f3b9916da33aab801', 'editor', NULL, 'human', 1798519987388, 0);
INSERT INTO public.links VALUES ('y7tjusnbwi5a', 1, '77cf1aaa996cd19e', '50e40ad3678ea43d9c5ee4b91fa848b8d3f373bcb3bd9091f07a23a412fb13a8', 'owner', NULL, 'human', 1798519987427, 0);
INSERT INTO public.links VALUES ('y7tjusnbwi5a', 1, '1653f32780e18bc5', '0572edd336f7baa357b4683ea6ded3549cdb2d497d8f33192dba18f62061f8e6', 'editor', NULL, 'human', 1798519987427, 0);
INSERT INTO public.log VALUES ('n7ggkj9y2tfp', 2, 1798519987105, '\x0101eedcccd4f7f89e0600c4b6ecf5c1f79de9040eb6ecf5c1f79de9040f0d74776f0a616e6420746872656501b6ecf5c1f79de904010c03', 3782763651);
INSERT INTO public.log VALUES ('dwqdnj3nsikn', 4, 1798519981770, '\x', 4);
INSERT INTO public.log VALUES ('dwqdnj3nsikn', 5, 1798519981770, '\x', 5);
INSERT INTO public.log VALUES ('giyu47ae897z', 4, 1798519981898, '\x010183e186c80b00849bc284d6fc86e40c0d074c617465722e0a00', 2784619604);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 1, 1798519981924, '\x', 1);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 2, 1798519981984, '\x', 2);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 3, 1798519982019, '\x', 3);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 4, 1798519982071, '\x', 4);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 5, 1798519982095, '\x', 5);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 6, 1798519982129, '\x', 6);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 7, 1798519982180, '\x', 7);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 8, 1798519982208, '\x', 8);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 9, 1798519982245, '\x', 9);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 10, 1798519982275, '\x', 10);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 11, 1798519982304, '\x', 11);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 12, 1798519982344, '\x', 12);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 13, 1798519982378, '\x', 13);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 14, 1798519982418, '\x', 14);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 15, 1798519982453, '\x', 15);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 16, 1798519982491, '\x', 16);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 17, 1798519982536, '\x', 17);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 18, 1798519982576, '\x', 18);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 19, 1798519982624, '\x', 19);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 20, 1798519982655, '\x', 20);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 21, 1798519982683, '\x', 21);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 22, 1798519982719, '\x', 22);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 23, 1798519982766, '\x', 23);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 24, 1798519982800, '\x', 24);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 25, 1798519982832, '\x', 25);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 26, 1798519982863, '\x01018d89c7b7bd81820e00c4b694ffc7fce1bb0b50b694ffc7fce1bb0b510354574f01b694ffc7fce1bb0b014e03', 1067678729);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 27, 1798519982894, '\x', 27);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 28, 1798519982925, '\x', 28);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 29, 1798519982964, '\x', 29);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 30, 1798519983004, '\x', 30);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 31, 1798519983054, '\x01018d89c7b7bd81820e03c4b694ffc7fce1bb0b60b694ffc7fce1bb0b61042073697800', 2160308269);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 32, 1798519983099, '\x', 32);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 33, 1798519983136, '\x', 33);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 34, 1798519983193, '\x', 34);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 35, 1798519983242, '\x0001b694ffc7fce1bb0b01640e', 4111219965);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 36, 1798519983299, '\x01018d89c7b7bd81820e07c4b694ffc7fce1bb0b79b694ffc7fce1bb0b7a042072656400', 1341224878);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 37, 1798519983393, '\x0101eed8e8c30e0084b694ffc7fce1bb0b9901150a547970656420627920f09f99822068616e642e0a00', 3544221766);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 38, 1798519985725, '\x01018d89c7b7bd81820e0bc4b694ffc7fce1bb0b05b694ffc7fce1bb0b0606536368656d6501b694ffc7fce1bb0b010204', 392268554);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 39, 1798519985750, '\x01018d89c7b7bd81820e11c48d89c7b7bd81820e10b694ffc7fce1bb0b0604506c616e018d89c7b7bd81820e010b06', 1800194916);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 40, 1798519985789, '\x01018d89c7b7bd81820e15c4b694ffc7fce1bb0b2db694ffc7fce1bb0b2e067365636f6e6401b694ffc7fce1bb0b012905', 3986946228);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 41, 1798519985833, '\x', 41);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 42, 1798519985906, '\x01018d89c7b7bd81820e1bc4b694ffc7fce1bb0b08b694ffc7fce1bb0b090b0a0a427920626c6f636b2e00', 3584644425);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 43, 1798519985937, '\x', 43);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 44, 1798519986040, '\x', 44);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 45, 1798519986130, '\x', 45);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 46, 1798519986157, '\x', 46);
INSERT INTO public.log VALUES ('g45cw7zx5qim', 47, 1798519986171, '\x', 47);
INSERT INTO public.log VALUES ('8kmu743p7br6', 1, 1798519986208, '\x', 1);
INSERT INTO public.log VALUES ('8kmu743p7br6', 2, 1798519986256, '\x', 2);
INSERT INTO public.log VALUES ('8kmu743p7br6', 3, 1798519986285, '\x', 3);
INSERT INTO public.log VALUES ('8kmu743p7br6', 4, 1798519986310, '\x', 4);
INSERT INTO public.log VALUES ('8kmu743p7br6', 5, 1798519986339, '\x', 5);
INSERT INTO public.log VALUES ('8kmu743p7br6', 6, 1798519986354, '\x', 6);
INSERT INTO public.log VALUES ('7p3d9buuhb82', 1, 1798519986378, '\x', 1);
INSERT INTO public.log VALUES ('7p3d9buuhb82', 2, 1798519986456, '\x', 2);
INSERT INTO public.log VALUES ('7p3d9buuhb82', 3, 1798519986497, '\x', 3);
INSERT INTO public.log VALUES ('7p3d9buuhb82', 4, 1798519986521, '\x', 4);
INSERT INTO public.log VALUES ('tqx527v7r8n4', 4, 1798519986693, '\x', 4);
INSERT INTO public.log VALUES ('d5vfy43ks7i2', 4, 1798519986905, '\x', 4);
INSERT INTO public.log VALUES ('d5vfy43ks7i2', 5, 1798519986905, '\x', 5);
INSERT INTO public.log VALUES ('9f2spyt5j77p', 1, 1798519986964, '\x', 1);
INSERT INTO public.log VALUES ('9f2spyt5j77p', 2, 1798519987023, '\x0101aff18bbda6cde30d00c4ef9bbec892bbd10911ef9bbec892bbd109120d74776f0a616e6420746872656501ef9bbec892bbd109010f03', 444824758);
INSERT INTO public.log VALUES ('n7ggkj9y2tfp', 1, 1798519987055, '\x', 1);
INSERT INTO public.log VALUES ('eghpdjqg2ab8', 1, 1798519987148, '\x', 1);
INSERT INTO public.log VALUES ('eghpdjqg2ab8', 2, 1798519987214, '\x0101ddd3fb93adfa860400c4cf8ee9f6e2dc980d0dcf8ee9f6e2dc980d0e0d74776f0a616e6420746872656501cf8ee9f6e2dc980d010b03', 3135256671);
INSERT INTO public.log VALUES ('q8zhi3uatem6', 1, 1798519987239, '\x', 1);
INSERT INTO public.log VALUES ('q8zhi3uatem6', 2, 1798519987305, '\x0101baa7f5dfbaeaf30300c4fbf4a8e48484d80307fbf4a8e48484d803080d74776f0a616e6420746872656501fbf4a8e48484d803010503', 472034089);
INSERT INTO public.log VALUES ('hh5qbsmb55yj', 1, 1798519987337, '\x', 1);
INSERT INTO public.log VALUES ('ch7yhcx5g2jf', 1, 1798519987389, '\x', 1);
INSERT INTO public.log VALUES ('y7tjusnbwi5a', 1, 1798519987427, '\x', 1);
INSERT INTO public.marks VALUES ('dwqdnj3nsikn', 4, '439368db99fff177', 0, '{"id":"439368db99fff177","kind":"comment","author":["Anonymous","human","11d98528c328579b"],"created_at":1798512777005,"quote":"damage","source":"damage","text":"Carried over","content":"","status":"pending","resolved":false,"replies":[],"anchor":["ANXNqfyKgf4GCgA=","ANXNqfyKgf4GD0E="]}');
INSERT INTO public.marks VALUES ('g45cw7zx5qim', 14, '1a7416db568d0294', 0, '{"id":"1a7416db568d0294","kind":"comment","author":["Zo\u00eb","human","466c9aae750c4d0b"],"created_at":1798519982304,"quote":"\ud83d\udc69\u200d\ud83d\udc69\u200d\ud83d\udc67 on Friday","source":"\ud83d\udc69\u200d\ud83d\udc69\u200d\ud83d\udc67 on Friday","text":"Sure? \ud83e\udd14\nIt''s soon.","content":"","status":"pending","resolved":false,"replies":[[["ai:Writer","agent","2343fb8be0671fe9"],"A reply \ud83d\udc4d",1798519982378],[["Ann","human","9d2b063808d7b6c4"],"A reply \ud83d\udc4d",1798519982418]],"anchor":["ALaU/8f84bsLEAA=","ALaU/8f84bsLIUE="]}');
INSERT INTO public.marks VALUES ('g45cw7zx5qim', 15, '95f31ae2e53d09e9', 0, '{"id":"95f31ae2e53d09e9","kind":"replace","author":["ai:Writer","agent","2343fb8be0671fe9"],"created_at":1798519982344,"quote":"Alpha","source":"Alpha","text":"A reason","content":"\u00c5lpha","status":"pending","resolved":false,"replies":[[["Zo\u00eb","human","466c9aae750c4d0b"],"A reply \ud83d\udc4d",1798519982453]],"anchor":["ALaU/8f84bsLMQA=","ALaU/8f84bsLNUE="]}');
INSERT INTO public.marks VALUES ('g45cw7zx5qim', 16, 'f56219d5423bfb91', 0, '{"id":"f56219d5423bfb91","kind":"comment","author":["ai:Writer","agent","2343fb8be0671fe9"],"created_at":1798519982491,"quote":"","source":"","text":"On the whole document","content":"","status":"pending","resolved":false,"replies":[],"anchor":null}');
INSERT INTO public.marks VALUES ('g45cw7zx5qim', 18, '6f5aa1b8cd59b42d', 0, '{"id":"6f5aa1b8cd59b42d","kind":"comment","author":["Ann","human","9d2b063808d7b6c4"],"created_at":1798519982536,"quote":"","source":"","text":"Done","content":"","status":"pending","resolved":true,"replies":[],"anchor":null}');
INSERT INTO public.marks VALUES ('g45cw7zx5qim', 21, '16c3e1bffc2cdaf9', 0, '{"id":"16c3e1bffc2cdaf9","kind":"comment","author":["Ann","human","9d2b063808d7b6c4"],"created_at":1798519982624,"quote":"caf\u00e9","source":"caf\u00e9","text":"Reopened","content":"","status":"pending","resolved":false,"replies":[],"anchor":["ALaU/8f84bsLJAA=","ALaU/8f84bsLJ0E="]}');
INSERT INTO public.marks VALUES ('g45cw7zx5qim', 23, '455995d13ddb9738', 0, '{"id":"455995d13ddb9738","kind":"insert","author":["Zo\u00eb","human","466c9aae750c4d0b"],"created_at":1798519982719,"quote":"gamma","source":"gamma","text":"","content":" rays","status":"pending","resolved":false,"replies":[],"anchor":["ALaU/8f84bsLPAA=","ALaU/8f84bsLQEE="]}');
INSERT INTO public.marks VALUES ('g45cw7zx5qim', 24, '547ff52e00e9bc0f', 0, '{"id":"547ff52e00e9bc0f","kind":"delete","author":["Ann","human","9d2b063808d7b6c4"],"created_at":1798519982800,"quote":"delta","source":"delta","text":"","content":"","status":"pending","resolved":false,"replies":[],"anchor":["ALaU/8f84bsLQgA=","ALaU/8f84bsLRkE="]}');
INSERT INTO public.marks VALUES ('g45cw7zx5qim', 26, '948bede81118b21e', 1, '{"id":"948bede81118b21e","kind":"replace","author":["ai:Writer","agent","2343fb8be0671fe9"],"created_at":1798519982832,"quote":"two","source":"two","text":"","content":"TWO","status":"accepted","resolved":false,"replies":[],"anchor":["ALaU/8f84bsLTgA=","ALaU/8f84bsLUEE="]}');
INSERT INTO public.marks VALUES ('g45cw7zx5qim', 28, '3fb019808cef0a3d', 1, '{"id":"3fb019808cef0a3d","kind":"replace","author":["ai:Writer","agent","2343fb8be0671fe9"],"created_at":1798519982894,"quote":"three","source":"three","text":"","content":"THREE","status":"rejected","resolved":false,"replies":[],"anchor":["ALaU/8f84bsLUgA=","ALaU/8f84bsLVkE="]}');
INSERT INTO public.marks VALUES ('g45cw7zx5qim', 30, '85267c361cef0d2d', 1, '{"id":"85267c361cef0d2d","kind":"replace","author":["ai:Writer","agent","2343fb8be0671fe9"],"created_at":1798519982964,"quote":"four","source":"four","text":"","content":"FOUR","status":"rejected","resolved":false,"replies":[],"anchor":["ALaU/8f84bsLWAA=","ALaU/8f84bsLW0E="]}');
INSERT INTO public.marks VALUES ('g45cw7zx5qim', 31, '5db5eef0b1a09714', 1, '{"id":"5db5eef0b1a09714","kind":"insert","author":["ai:Writer","agent","2343fb8be0671fe9"],"created_at":1798519983054,"quote":"five","source":"five","text":"","content":" six","status":"accepted","resolved":false,"replies":[],"anchor":["ALaU/8f84bsLXQA=","ALaU/8f84bsLYEE="]}');
INSERT INTO public.marks VALUES ('g45cw7zx5qim', 32, 'f12339fb463a5483', 0, '{"id":"f12339fb463a5483","kind":"comment","author":["Zo\u00eb","human","466c9aae750c4d0b"],"created_at":1798519983099,"quote":"Doomed","source":"Doomed","text":"An orphan","content":"","status":"pending","resolved":false,"replies":[],"anchor":["ALaU/8f84bsLZAA=","ALaU/8f84bsLaUE="]}');
INSERT INTO public.marks VALUES ('g45cw7zx5qim', 33, '832dbed3c8966f62', 0, '{"id":"832dbed3c8966f62","kind":"delete","author":["Zo\u00eb","human","466c9aae750c4d0b"],"created_at":1798519983136,"quote":"words","source":"words","text":"","content":"","status":"pending","resolved":false,"replies":[],"anchor":["ALaU/8f84bsLawA=","ALaU/8f84bsLb0E="]}');
INSERT INTO public.marks VALUES ('g45cw7zx5qim', 34, 'ee58da79b89c7e5a', 0, '{"id":"ee58da79b89c7e5a","kind":"replace","author":["Zo\u00eb","human","466c9aae750c4d0b"],"created_at":1798519983193,"quote":"Shifting sands","source":"Shifting sands","text":"","content":"Firm ground","status":"pending","resolved":false,"replies":[],"anchor":["ALaU/8f84bsLcgA=","ALaU/8f84bsLf0E="]}');
INSERT INTO public.marks VALUES ('g45cw7zx5qim', 41, '4a07a2832a21e9c2', 0, '{"id":"4a07a2832a21e9c2","kind":"comment","author":["Zo\u00eb","human","466c9aae750c4d0b"],"created_at":1798519985833,"quote":"Legal","source":"Legal","text":"Only once","content":"","status":"pending","resolved":false,"replies":[],"anchor":["ALaU/8f84bsLhgEA","ALaU/8f84bsLigFB"]}');
INSERT INTO public.marks VALUES ('8kmu743p7br6', 2, '673ea23b175ece93', 0, '{"id":"673ea23b175ece93","kind":"comment","author":["Anonymous","human","c67485e763e9c132"],"created_at":1798519986256,"quote":"Stays","source":"Stays","text":"On Stays","content":"","status":"pending","resolved":false,"replies":[],"anchor":["ANv2/a/frI4JAAA=","ANv2/a/frI4JBEE="]}');
INSERT INTO public.marks VALUES ('8kmu743p7br6', 3, 'db22de5f9b3d2bb2', 0, '{"id":"db22de5f9b3d2bb2","kind":"comment","author":["Anonymous","human","c67485e763e9c132"],"created_at":1798519986285,"quote":"Goes","source":"Goes","text":"On Goes","content":"","status":"pending","resolved":false,"replies":[],"anchor":["ANv2/a/frI4JDAA=","ANv2/a/frI4JD0E="]}');
INSERT INTO public.marks VALUES ('7p3d9buuhb82', 2, '3cf50d06c148e03c', 0, '{"id":"3cf50d06c148e03c","kind":"comment","author":["Anonymous","human","2d844e33ce085d4d"],"created_at":1798519986456,"quote":"Stays","source":"Stays","text":"On Stays","content":"","status":"pending","resolved":false,"replies":[],"anchor":["ALyOxdqx6ksAAA==","ALyOxdqx6ksEQQ=="]}');
INSERT INTO public.marks VALUES ('7p3d9buuhb82', 3, '1bee72706ee29c5b', 0, '{"id":"1bee72706ee29c5b","kind":"comment","author":["Anonymous","human","2d844e33ce085d4d"],"created_at":1798519986497,"quote":"Goes","source":"Goes","text":"On Goes","content":"","status":"pending","resolved":false,"replies":[],"anchor":["ALyOxdqx6ksMAA==","ALyOxdqx6ksPQQ=="]}');
INSERT INTO public.marks VALUES ('d5vfy43ks7i2', 4, '3970879957f1330f', 0, '{"id":"3970879957f1330f","kind":"comment","author":["Anonymous","human","4645bf7a9f23933d"],"created_at":1798519986802,"quote":"Stays","source":"Stays","text":"On Stays","content":"","status":"pending","resolved":false,"replies":[],"anchor":["AIyI7cPNgZwIAAA=","AIyI7cPNgZwIBEE="]}');
INSERT INTO public.marks VALUES ('d5vfy43ks7i2', 4, 'e4890041f26779e4', 0, '{"id":"e4890041f26779e4","kind":"comment","author":["Anonymous","human","4645bf7a9f23933d"],"created_at":1798519986861,"quote":"Goes","source":"Goes","text":"On Goes","content":"","status":"pending","resolved":false,"replies":[],"anchor":["AQhtYXJrZG93bkE=","AQhtYXJrZG93bkE="]}');
INSERT INTO public.marks VALUES ('ch7yhcx5g2jf', 1, '6e486d397bde3a6b', 0, '{"id":"6e486d397bde3a6b","kind":"replace","author":["Anonymous","human",""],"created_at":1798519987387,"quote":"red","source":"red","text":"","content":"brown","status":"pending","resolved":false,"replies":[],"anchor":["ANia7dTD0sEJAgA=","ANia7dTD0sEJBEE="]}');
INSERT INTO public.marks VALUES ('ch7yhcx5g2jf', 1, '3cfec2637404bc5f', 0, '{"id":"3cfec2637404bc5f","kind":"comment","author":["Anonymous","human",""],"created_at":1798519987387,"quote":"fox","source":"fox","text":"Why?","content":"","status":"pending","resolved":false,"replies":[],"anchor":["ANia7dTD0sEJBgA=","ANia7dTD0sEJCEE="]}');
INSERT INTO public.meta VALUES ('schema', '1');
INSERT INTO public.meta VALUES ('signing_key', 'ae3a0a369773a765d80e9e5734478ce3072d60bda9cb5abc6d47fb7418cdac20');
INSERT INTO public.projections VALUES ('giyu47ae897z', 3, 1798512777308, '\x785e0ba92c484dd153f04e2d2851f8307f468342496a45891e17006b1508cd', 2700001113);
INSERT INTO public.projections VALUES ('dwqdnj3nsikn', 4, 1798519981770, '\x785e734c2b492d5228c948554849cc4d4c4fd5e302003cd6060b', 3317381140);
INSERT INTO public.projections VALUES ('g45cw7zx5qim', 1, 1798519981924, '\x785e458d310ac2401045fb39c587b4923b0862252a7882d19d4d16363bb2190de972010b5b1b4bc939bc8927f0086e67f5dfe7f1f915f69113becfc7447468c3b9e07dfe4cb77fbca009eb1c1c8f0b9cd8bf67f8907bab8996f1dc328e628c86bb8ee1241a17b14b021b14d6661178bde4b2b94a312bd54e1c06cdaeaf511ebd85d4a0e7543a515561230d47a2ad62e09c39d958d30f1a0c3e04', 2755048733);
INSERT INTO public.projections VALUES ('8kmu743p7br6', 1, 1798519986208, '\x785e0b2e49ac2c56c8482d4ad55370cf4f2d56482c4facd4e30200624e07bf', 2631620566);
INSERT INTO public.projections VALUES ('7p3d9buuhb82', 1, 1798519986378, '\x785e0b2e49ac2c56c8482d4ad55370cf4f2d56482c4facd4e30200624e07bf', 2631620566);
INSERT INTO public.projections VALUES ('d5vfy43ks7i2', 4, 1798519986905, '\x785e0b2e49ac2c56c8482d4ad5e302001d350411', 21259487);
INSERT INTO public.projections VALUES ('9f2spyt5j77p', 1, 1798519986964, '\x785e535670c92fe6e2f2c9cc4b55f8307f4683427e5eaa1e17004ff80767', 3778168372);
INSERT INTO public.projections VALUES ('n7ggkj9y2tfp', 1, 1798519987055, '\x785e73cb2c2a2ee1e5f2c9cc4b55c8cf4bd5e30ac9c82c4ae1f5492c2e01007a7108de', 2576089359);
INSERT INTO public.projections VALUES ('eghpdjqg2ab8', 1, 1798519987148, '\x785e73cb2c2a2ee1f2c9cc4b55c8cf4bd5e302002f9c0535', 1412593048);
INSERT INTO public.projections VALUES ('q8zhi3uatem6', 1, 1798519987239, '\x785ef3c9cc4b55c807e20ff36734e87101002f3005ea', 603392953);
INSERT INTO public.projections VALUES ('hh5qbsmb55yj', 1, 1798519987337, '\x785e734e4c3bbc52e151d31a533d2e0023e50514', 2414441845);
INSERT INTO public.projections VALUES ('ch7yhcx5g2jf', 1, 1798519987389, '\x785e7354284a4d5148cbafd0e3020014440342', 3862847315);
INSERT INTO public.projections VALUES ('y7tjusnbwi5a', 1, 1798519987427, '\x785ef3cf4b4ed5e30200072701be', 3016518780);
INSERT INTO public.receipts VALUES ('g45cw7zx5qim', 'd50995b8ad51cca8b022a50ac57e4a6eaf943e4e65c19cd82cc3526fd7844e08', '7e26d08cb28e03f04b2a863d6e81422c97b066d3853543404447e26d986bc768', '{"results":[{}],"eventId":32,"revision":40,"updatedAt":"2026-12-29T04:53:05.789Z"}', 1798519985789);
INSERT INTO public.receipts VALUES ('g45cw7zx5qim', 'bf7749b5f1493ad53bfadabdc86aba4129b46749def1cfb23508bf0cc01390f2', 'd5f62952746aa3581cbe40fe1e91e00f50f28bf45bfde79887224fe13e710b1b', '{"results":[{"markId":"4a07a2832a21e9c2","line":11}],"eventId":33,"revision":41,"updatedAt":"2026-12-29T04:53:05.833Z"}', 1798519985833);
INSERT INTO public.receipts VALUES ('g45cw7zx5qim', '54d5338da09321bf4c9c1742ba6e7c69c4b3266e2096a8f5131ce9b6d2e4d819', '05d76466a641adb8c0495d69d3a834910ba20122fa6f8a3b77798298b795abeb', '{"id":"658a86ac78d50991","name":"Final","revision":41,"updatedAt":"2026-12-29T04:53:05.833Z"}', 1798519985859);
INSERT INTO public.receipts VALUES ('', '44ac40b3d970980e9dda548d9179688e1072d3c28dad053cc6614d45233400b1', 'db2c9f8df1a6b7c4e85b9a63520c3e0e3441cfd231086b0d0e4d5263eb5319b6', '{"slug":"y7tjusnbwi5a","docId":"bde68148-0e2b-4843-a234-4e5a7e13d87d","createdAt":1798519987427,"links":["77cf1aaa996cd19e","1653f32780e18bc5"]}', 1798519987427);
INSERT INTO public.set_aside VALUES ('dwqdnj3nsikn', 1, 1798512776937, '\x785e63626c9dbe65d2e91f3338185acefe78ffafa1a1818341d829352dbf2855a124235521253137313d558f8b112ecbc8c8919b58949d925f9ec708176564600400d4101eeb', 3076245489, '78755c98fd42ffc9', 'snapshots');
INSERT INTO public.set_aside VALUES ('dwqdnj3nsikn', 1, 1798512776937, '\x', 1, '78755c98fd42ffc9', 'log');
INSERT INTO public.set_aside VALUES ('dwqdnj3nsikn', 2, 1798512777005, '\x', 2, '78755c98fd42ffc9', 'log');
INSERT INTO public.set_aside VALUES ('dwqdnj3nsikn', 3, 1798512777071, '\x0101c987f9ee9f9dec0200c48597b492cbf89808058597b492cbf898080606447572696e67018597b492cbf89808010006', 0, '78755c98fd42ffc9', 'log');
INSERT INTO public.set_aside VALUES ('dwqdnj3nsikn', 1, 1798512776937, '\x785e734a4dcb2f4a5528c948554849cc4d4c4fd5e302004402066c', 1727799419, '78755c98fd42ffc9', 'projections');
INSERT INTO public.snapshots VALUES ('giyu47ae897z', 3, 1798512777308, '\x785e63669c7da8e5da9fb6273c0c2d1bafff3dd1d0d0c0c120e09d5a50a2f061fe8c068592d48a123d2e46b8142323476e6251764a7e791e23d3e36bcdf738180ec225e1467d58c472042cf97e110b5c903da4b22035454f01a28d9101a808a6939181110023293f5d', 3844351366);
INSERT INTO public.snapshots VALUES ('dwqdnj3nsikn', 4, 1798519981770, '\x785e6362dcfbbefb5553430307032323476e6251764a7e791e23e3d5b32bff7435fe63636881cb0b39a695a416299464a42aa424e626a6a7ea71c135333230020073821d6d', 1459190052);
INSERT INTO public.snapshots VALUES ('g45cw7zx5qim', 1, 1798519981924, '\x785e6362dc36e5fff13f0f777333b4eced6cd9dedcd0c0c1b09c5159212027314fe1c3fc590d5c5cc119990540e6c4958f1a7a11d47285fc3c05b7a2cc94c44a1d85e4c4b4c32b15d2328b8a4bf4b8b81c730a32121592524b1215d213737313155252734a128112fe79a90a25e5f90a251945a9a90a69f9a545403d65a9401997fcfcdcd41485f2fca294623d05a08d69259979e90ac58979403e1797b2b2824f6a7a620e17975fbe4279625151625e49a51e1723dcc98c8c1cb98945d929f9e5798c7051460646005274547c', 3281884936);
INSERT INTO public.snapshots VALUES ('8kmu743p7br6', 1, 1798519986208, '\x785e6362bcfdedeffafb6bfa38195aaeec9c39adb9a18183413cb824b1b2582123b528554fc13d3fb55821b13cb1528f8b11ae8291912337b1283b25bf3c8f112ecac8c0080029501e43', 2347999757);
INSERT INTO public.snapshots VALUES ('7p3d9buuhb82', 1, 1798519986378, '\x785e6362dcfee4d184c686060e0646468edcc4a2ec94fcf23c46c63d7d476f6d7ce5cdd00297160f2e49ac2c56c8482d4ad55370cf4f2d56482c4facd4e3821bc0c8c00800da4d1e60', 696911846);
INSERT INTO public.snapshots VALUES ('d5vfy43ks7i2', 4, 1798519986905, '\x785e6362ece9787bf86ce31c0e869605bb8fdc6e6c68e060e0092e49ac2c56c8482d4ad5e362840b333272e4261665a7e497e731c24519191801ca711a55', 1088755015);
INSERT INTO public.snapshots VALUES ('9f2spyt5j77p', 1, 1798519986964, '\x785e63627c3f7bdf8949bb2f7232b45c5cb07f53634303078398b2824b7e3117974f665eaac287f9331a14f2f352f5b818e10a18193972138bb253f2cbf318e1a28c0c8c00ef7e1dee', 4199370411);
INSERT INTO public.snapshots VALUES ('n7ggkj9y2tfp', 1, 1798519987055, '\x785e6362dcb0e1fec6e686060e0646468edcc4a2ec94fcf23c46c66d6fbe1efc3ef7250b430b5c5eda2db3a8b88497cb27332f55213f2f558f2b2423b32885d727b1b8046e0a230323007f8d203c', 2635230529);
INSERT INTO public.snapshots VALUES ('eghpdjqg2ab8', 1, 1798519987148, '\x785e63623cdff7f2dba33b3378195a3edd3df8a1a1a1818341c02db3a8b884cb27332f55213f2f558f8b112ec5c8c8919b58949d925f9ec7081765646004009da71df5', 1301345764);
INSERT INTO public.snapshots VALUES ('q8zhi3uatem6', 1, 1798519987239, '\x785e63625cd2faa8a9b1a181838191912337b1283b25bf3c8f91f1f797154f5a5a6e3033b4c0e5f97d32f35215f281f8c3fc190d7a5c709d8c0c8c00ed3d1b92', 3303775036);
INSERT INTO public.snapshots VALUES ('hh5qbsmb55yj', 1, 1798519987337, '\x785e63626c5df2e27a43430307032323476e6251764a7e791e23e3e75f4f574edc739099a1052ecfe39c987678a5c2a3a635a67a5c706d8c0c8c00cddd1bf5', 3833833839);
INSERT INTO public.snapshots VALUES ('ch7yhcx5g2jf', 1, 1798519987389, '\x785e6362bc31ebed95c3970e7232b4fcfff27f666343030703b7a342516a8a425a7e851e17235c9491912337b1283b25bf3c8f112ecac8c0080009b41c14', 524060159);
INSERT INTO public.snapshots VALUES ('y7tjusnbwi5a', 1, 1798519987427, '\x785e63623cfbe664cf87eb27b8185ab6354fe96f6c68e06060f3cf4b4ed5e362840b303272e4261665a7e497e731c2451919180129c41713', 2066626533);
INSERT INTO public.versions VALUES ('giyu47ae897z', 'd4af46a740f6ddab', NULL, 1, 1798512776679, '["Anonymous"]', '\x785ef34e2d2851f8307f468342496a45891e17003b400679');
INSERT INTO public.versions VALUES ('dwqdnj3nsikn', 'd085f23394bcf55a', NULL, 1, 1798512776937, '["Anonymous"]', '\x785e734a4dcb2f4a5528c948554849cc4d4c4fd5e302004402066c');
INSERT INTO public.versions VALUES ('giyu47ae897z', 'c9e6567ea655e010', NULL, 3, 1798512777308, '["Anonymous"]', '\x785e0ba92c484dd153f04e2d2851f8307f468342496a45891e17006b1508cd');
INSERT INTO public.versions VALUES ('dwqdnj3nsikn', 'f66bacf9a5b18ae0', NULL, 4, 1798519981770, '["Anonymous"]', '\x785e734c2b492d5228c948554849cc4d4c4fd5e302003cd6060b');
INSERT INTO public.versions VALUES ('g45cw7zx5qim', '4afe77b830fa7726', NULL, 1, 1798519981924, '["Anonymous"]', '\x785e458d310ac2401045fb39c587b4923b0862252a7882d19d4d16363bb2190de972010b5b1b4bc939bc8927f0086e67f5dfe7f1f915f69113becfc7447468c3b9e07dfe4cb77fbca009eb1c1c8f0b9cd8bf67f8907bab8996f1dc328e628c86bb8ee1241a17b14b021b14d6661178bde4b2b94a312bd54e1c06cdaeaf511ebd85d4a0e7543a515561230d47a2ad62e09c39d958d30f1a0c3e04');
INSERT INTO public.versions VALUES ('g45cw7zx5qim', '1123eb8361664b8b', NULL, 30, 1798519983054, '["ai:Writer"]', '\x785e458d310ac2401444fb7f8a81b4923b0862254650b0feba7f9385cd6ef8590de972010b5b1b4bc939bc8927f0086e67356f780c5360e739e0fb7c4c44fbc67519eff367bafde38518b05667785ce0ccf63dc33aed5349b4f45dc3384962d4dcb60c233e711655101c8e1552a322b0f1a27973956c5631b6623044357d89fc68930b357a0eb91315053652b327da460cacca218d25fd00fddd3da4');
INSERT INTO public.versions VALUES ('g45cw7zx5qim', '5354bea8fd4c226c', NULL, 34, 1798519983242, '["ai:Writer"]', '\x785e458d310ac2401444fb7f8a81b4923b0862254650b0feba7f9385cd6ed8dd18d3e50216b63696927378134fe011dcce6adef018a6c0ceb2c3f7f99888f68de932dee7cf74fbc70bde611d8ce2718133ebf70c6d424c25d1d2760de324895173db3294d8c459544e703856484d1081f67dc89b8b209a6bb62bef5b51187c50b1447ed5c9b81a915dee4445818dd46c89b61e0387c02e8d25fd00031a3f18');
INSERT INTO public.versions VALUES ('g45cw7zx5qim', '9983ecfc8dfe9775', NULL, 35, 1798519983299, '["Ann"]', '\x785e458db10dc2301444fb3fc5496e5176a0a142040924ea0ffe8e2d394e643b40ba2c40414b438932079b300123e08eea9eeee9740a5bcf01dfe76322da59d717bccf9fe9f68f17ba8055749ac7054e6cde338c8b2957444bdf5bc65132a3e1b66568f1998ba883607fa8916d1481e9865836674172d762cb8fc92e34481c742a8552584bc39e68d3e1c23172c863453f98683a23');
INSERT INTO public.versions VALUES ('g45cw7zx5qim', 'd1d53e276d06f3e0', 'Draft ✍️', 36, 1798519983339, '["ai:Writer"]', '\x785e458db10dc2301444fb3fc549695176a0a142040924ea0ffe4e2c394ef4ed00e9b200052d0d25ca1c6cc2048c803baa7bbaa7d315d87a0ef83e1f13d1ae717dc6fbfc996eff78a10b58a9333c2e7062fb9e619dc654122d7ddf308e921835b72dc3884f9c451504fb4385d4a8086c3768de9c05d15db3cd3f36b95043c520723031974581b5d4ec89361d2eacca218d25fd0089cb3b7e');
INSERT INTO public.versions VALUES ('g45cw7zx5qim', 'fee1af198a00406b', NULL, 37, 1798519985701, '["Ann"]', '\x785e454ebb0dc23014ec3dc549695176a0a142040924ea17fc1c5b729cc8311f77113d052534942873b009133002afa3bad37d745760ed29e0fb7c8c4a6daceb85dea6cf78fdc30b5dc0223a4d79863d99f704e3e2904aa5e6beb7849a13a1a1b62568f689c4a80263bbab906c6486e90e513a47c6e0cee2ca8e492e3488ac3150d0838845812537e4955a7538518c1452167d9b7b49d5598edd2fb0922ed50fc1f54346');
INSERT INTO public.versions VALUES ('g45cw7zx5qim', '25648dfb92ca0b7c', NULL, 38, 1798519985750, '["Gone"]', '\x785e454ebb0dc23014ec3dc549695176a0a142a44824ea97f839b6943891633eee227a0a4a682851e660132660045e4775a7fbe82e43d958ee19dfe76356aab46e147a5b3ef3f50f2f0c1e9be034a5151a32ef05c68529e64aadbbd1126a8e8496fa9ea0b98b2446e119d5be40b48119663804e91c19933b8b2b3b263adf22b0c6445e4f226619b6dc52a7d46ec08942201f93e8551a2555273976bfc04a3a573f51a74410');
INSERT INTO public.versions VALUES ('g45cw7zx5qim', '3180e02655ee7e95', NULL, 39, 1798519985789, '["Ann"]', '\x785e454ebb0dc23014ec3dc549695176a0a142040924ea17fc1c5b729cc8311f77113d052534942873b009133002afa3bad37d745760ed29e0fb7c8c4a6daceb85dea6cf78fdc30b5dc0223a4d79863d99f704e3e2904aa5e6beb7849a13a1a1b62568f689c4a80263bbab906c6486e90e513a47c6e0cee2ca8e492e3488ac3150d0838845812537e4955a7538518c1452167d9b7b49d5598edd2fb0922ed50fc1f54346');
INSERT INTO public.versions VALUES ('g45cw7zx5qim', '658a86ac78d50991', 'Final', 41, 1798519985859, '["ai:Writer"]', '\x785e458e3d0ec2301483f79cc25257d43bb030218a4425e6d7e6a589d4a6551a7eb255ec0c8cb030a29e839b70028ec0db986cf9b36467d8b6e4f17d3e26a576d60d626ff367bafee585de63159ca6b4404de63d63e4baf73a576ad90e9650712434d47504cd6d2401856794fb02d1066698fe1060dc9131bab3501932d1f906813546f27a9430cbb0e6865aa5363d4e1402f998242fd320ad2ac9b3fb0556dab9fa0105e7439a');
INSERT INTO public.versions VALUES ('8kmu743p7br6', '845bbbdf0dd2d891', NULL, 1, 1798519986208, '["Anonymous"]', '\x785e0b2e49ac2c56c8482d4ad55370cf4f2d56482c4facd4e30200624e07bf');
INSERT INTO public.versions VALUES ('7p3d9buuhb82', '5f60470c1b119f8d', NULL, 1, 1798519986378, '["Anonymous"]', '\x785e0b2e49ac2c56c8482d4ad55370cf4f2d56482c4facd4e30200624e07bf');
INSERT INTO public.versions VALUES ('d5vfy43ks7i2', 'c695028b1dd3ea41', NULL, 4, 1798519986905, '["Anonymous"]', '\x785e0b2e49ac2c56c8482d4ad5e302001d350411');
INSERT INTO public.versions VALUES ('9f2spyt5j77p', 'f1f97fa9b54f1b76', NULL, 1, 1798519986964, '["Anonymous"]', '\x785e535670c92fe6e2f2c9cc4b55f8307f4683427e5eaa1e17004ff80767');
INSERT INTO public.versions VALUES ('n7ggkj9y2tfp', '8bfd8b4061bcc0b2', NULL, 1, 1798519987055, '["Anonymous"]', '\x785e73cb2c2a2ee1e5f2c9cc4b55c8cf4bd5e30ac9c82c4ae1f5492c2e01007a7108de');
INSERT INTO public.versions VALUES ('eghpdjqg2ab8', '41a49d80573c3c4c', NULL, 1, 1798519987148, '["Anonymous"]', '\x785e73cb2c2a2ee1f2c9cc4b55c8cf4bd5e302002f9c0535');
INSERT INTO public.versions VALUES ('q8zhi3uatem6', 'af8b69d05da5eb90', NULL, 1, 1798519987239, '["Anonymous"]', '\x785ef3c9cc4b55c807e20ff36734e87101002f3005ea');
INSERT INTO public.versions VALUES ('hh5qbsmb55yj', '8c71182b33287eba', NULL, 1, 1798519987337, '["Anonymous"]', '\x785e734e4c3bbc52e151d31a533d2e0023e50514');
INSERT INTO public.versions VALUES ('ch7yhcx5g2jf', '7ef617edf493b55f', NULL, 1, 1798519987389, '["Anonymous"]', '\x785e7354284a4d5148cbafd0e3020014440342');
INSERT INTO public.versions VALUES ('y7tjusnbwi5a', '10915786d3a3e097', NULL, 1, 1798519987427, '["Anonymous"]', '\x785ef3cf4b4ed5e30200072701be');
SELECT pg_catalog.setval('public.audit_id_seq', 95, true);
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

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
INSERT INTO public.audit VALUES (1, 'ebw666wamwqd', 1798511715767, 'Anonymous', '687d9be222fb9779', 'document.create', NULL, 'applied', NULL, '75e85b423b10545b', 0);
INSERT INTO public.audit VALUES (2, 'ebw666wamwqd', 1798511715793, 'Anonymous', '687d9be222fb9779', 'connection.opened', '3340999e7f9ec3c7', 'applied', NULL, '75e85b423b10545b', 0);
INSERT INTO public.audit VALUES (3, 'pw2uzcyvbs9n', 1798511715827, 'Anonymous', '2b819436ecc304f9', 'document.create', NULL, 'applied', NULL, '1ac26e58112a8ec2', 0);
INSERT INTO public.audit VALUES (4, 'pw2uzcyvbs9n', 1798511715842, NULL, '2b819436ecc304f9', 'comment.add', 'damage', 'applied', NULL, '1ac26e58112a8ec2', 0);
INSERT INTO public.audit VALUES (5, 'pw2uzcyvbs9n', 1798511715856, NULL, '2b819436ecc304f9', 'text.replace', 'Before', 'applied', NULL, '1ac26e58112a8ec2', 0);
INSERT INTO public.audit VALUES (6, 'pw2uzcyvbs9n', 1798518919155, NULL, '2b819436ecc304f9', 'document.replace', NULL, 'applied', NULL, 'e86e1fb7be1aa15c', 1);
INSERT INTO public.audit VALUES (7, 'ebw666wamwqd', 1798518919198, 'Anonymous', '687d9be222fb9779', 'connection.opened', 'f264270bbbdd5809', 'applied', NULL, '75e85b423b10545b', 0);
INSERT INTO public.audit VALUES (8, 'e4qggqsck954', 1798518919249, 'Anonymous', '68d11cfb718429d9', 'document.create', NULL, 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (9, 'e4qggqsck954', 1798518919308, NULL, '68d11cfb718429d9', 'link.create', 'ba1908ad65eaf6e3', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (10, 'e4qggqsck954', 1798518919340, NULL, '68d11cfb718429d9', 'link.create', '89aa717a836594f5', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (11, 'e4qggqsck954', 1798518919373, NULL, '68d11cfb718429d9', 'link.create', 'ae568da299ae18d5', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (12, 'e4qggqsck954', 1798518919394, NULL, '68d11cfb718429d9', 'link.create', 'a2ba28bcf4bd6f0c', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (13, 'e4qggqsck954', 1798518919418, NULL, '68d11cfb718429d9', 'link.create', 'e8729c30a466d2ed', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (14, 'e4qggqsck954', 1798518919440, NULL, '68d11cfb718429d9', 'link.create', 'e2234e661367b7bf', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (15, 'e4qggqsck954', 1798518919463, NULL, '68d11cfb718429d9', 'link.create', '4352601f513c4917', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (16, 'e4qggqsck954', 1798518919483, NULL, '68d11cfb718429d9', 'link.create', 'a796c5ef3d998b7b', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (17, 'e4qggqsck954', 1798518919500, NULL, '68d11cfb718429d9', 'link.create', '14fa8a6d63e66c23', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (18, 'e4qggqsck954', 1798518919524, 'Zoë', '89aa717a836594f5', 'comment.add', '👩‍👩‍👧 on Friday', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (19, 'e4qggqsck954', 1798518919587, 'Writer', '4352601f513c4917', 'suggestion.add', 'Alpha', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (20, 'e4qggqsck954', 1798518919605, 'Writer', '4352601f513c4917', 'comment.reply', '👩‍👩‍👧 on Friday', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (21, 'e4qggqsck954', 1798518919638, 'Ann', 'ae568da299ae18d5', 'comment.reply', '👩‍👩‍👧 on Friday', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (22, 'e4qggqsck954', 1798518919669, 'Zoë', '89aa717a836594f5', 'comment.reply', 'Alpha', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (23, 'e4qggqsck954', 1798518919686, 'Writer', '4352601f513c4917', 'comment.add', NULL, 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (24, 'e4qggqsck954', 1798518919715, 'Ann', 'ae568da299ae18d5', 'comment.add', NULL, 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (25, 'e4qggqsck954', 1798518919733, 'Ann', 'ae568da299ae18d5', 'comment.resolve', NULL, 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (26, 'e4qggqsck954', 1798518919754, 'Ann', 'ae568da299ae18d5', 'comment.add', 'café', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (27, 'e4qggqsck954', 1798518919780, 'Ann', 'ae568da299ae18d5', 'comment.resolve', 'café', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (28, 'e4qggqsck954', 1798518919805, 'Ann', 'ae568da299ae18d5', 'comment.unresolve', 'café', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (29, 'e4qggqsck954', 1798518919826, 'Zoë', '89aa717a836594f5', 'suggestion.add', 'gamma', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (30, 'e4qggqsck954', 1798518919852, 'Zoë', '89aa717a836594f5', 'suggestion.modify', 'gamma', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (31, 'e4qggqsck954', 1798518919869, 'Ann', 'ae568da299ae18d5', 'suggestion.add', 'delta', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (32, 'e4qggqsck954', 1798518919891, 'Writer', '4352601f513c4917', 'suggestion.add', 'two', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (33, 'e4qggqsck954', 1798518919915, 'Ann', 'ae568da299ae18d5', 'suggestion.accept', 'two', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (34, 'e4qggqsck954', 1798518919941, 'Writer', '4352601f513c4917', 'suggestion.add', 'three', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (35, 'e4qggqsck954', 1798518919973, 'Ann', 'ae568da299ae18d5', 'suggestion.reject', 'three', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (36, 'e4qggqsck954', 1798518920001, 'Writer', '4352601f513c4917', 'suggestion.add', 'four', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (37, 'e4qggqsck954', 1798518920026, 'Ann', 'ae568da299ae18d5', 'suggestion.withdraw', 'four', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (38, 'e4qggqsck954', 1798518920059, 'Writer', '4352601f513c4917', 'suggestion.add', 'five', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (39, 'e4qggqsck954', 1798518920084, 'Zoë', '89aa717a836594f5', 'comment.add', 'Doomed', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (40, 'e4qggqsck954', 1798518920121, 'Zoë', '89aa717a836594f5', 'suggestion.add', 'words', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (41, 'e4qggqsck954', 1798518920148, 'Zoë', '89aa717a836594f5', 'suggestion.add', 'Shifting sands', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (42, 'e4qggqsck954', 1798518920173, 'Ann', 'ae568da299ae18d5', 'edit.apply', 'Doomed words. ', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (43, 'e4qggqsck954', 1798518920207, 'Writer', '4352601f513c4917', 'edit.apply', 'line 9', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (44, 'e4qggqsck954', 1798518920233, NULL, '68d11cfb718429d9', 'version.create', '522af329f38a59f4', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (45, 'e4qggqsck954', 1798518920256, 'Ann', 'ae568da299ae18d5', 'connection.opened', '29abd32841aabe36', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (46, 'e4qggqsck954', 1798518923145, NULL, '68d11cfb718429d9', 'version.create', '4cec7a1101c8e025', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (47, 'e4qggqsck954', 1798518923169, 'Gone', '14fa8a6d63e66c23', 'rewrite.apply', 'Plan', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (48, 'e4qggqsck954', 1798518923201, 'Ann', 'ae568da299ae18d5', 'version.restore', 'version 4cec7a1101c8e025; Scheme', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (49, 'e4qggqsck954', 1798518923233, 'Writer', '4352601f513c4917', 'text.replace', 'first', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (50, 'e4qggqsck954', 1798518923270, 'Zoë', '89aa717a836594f5', 'comment.add', 'Legal', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (51, 'e4qggqsck954', 1798518923294, 'Ann', 'ae568da299ae18d5', 'version.create', 'c9c03f9e83dd60cf', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (52, 'e4qggqsck954', 1798518923308, NULL, '68d11cfb718429d9', 'document.title', NULL, 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (53, 'e4qggqsck954', 1798518923320, 'Writer', '4352601f513c4917', 'presence', NULL, 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (54, 'e4qggqsck954', 1798518923344, 'Zoë', '89aa717a836594f5', 'review.request', NULL, 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (55, 'e4qggqsck954', 1798518923364, 'Writer', '4352601f513c4917', 'review.finish', NULL, 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (56, 'e4qggqsck954', 1798518923394, 'Writer', '4352601f513c4917', 'events.ack', NULL, 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (57, 'e4qggqsck954', 1798518923408, NULL, '68d11cfb718429d9', 'policy.set', 'legal; narrow', 'applied', NULL, 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (58, 'e4qggqsck954', 1798518923437, 'Writer', '4352601f513c4917', 'text.replace', 'No w', 'refused', 'POLICY_DENIED', 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (59, 'e4qggqsck954', 1798518923458, 'Zoë', '89aa717a836594f5', 'text.replace', NULL, 'refused', 'FORBIDDEN', 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (61, 'e4qggqsck954', 1798518923492, NULL, '68d11cfb718429d9', 'link.change', 'a796c5ef3d998b7b', 'applied', NULL, 'dcb925ae4253306a', 1);
INSERT INTO public.audit VALUES (62, 'e4qggqsck954', 1798518923513, NULL, '68d11cfb718429d9', 'link.revoke', '14fa8a6d63e66c23', 'applied', NULL, 'dcb925ae4253306a', 2);
INSERT INTO public.audit VALUES (63, 'e4qggqsck954', 1798518923533, NULL, '68d11cfb718429d9', 'sessions.reset', NULL, 'applied', NULL, 'dcb925ae4253306a', 3);
INSERT INTO public.audit VALUES (65, 'r9kyqztfpd9p', 1798518923591, NULL, 'f84101301fddc0be', 'comment.add', 'Stays', 'applied', NULL, '80b2e4e3a1df4387', 0);
INSERT INTO public.audit VALUES (66, 'r9kyqztfpd9p', 1798518923612, NULL, 'f84101301fddc0be', 'comment.add', 'Goes', 'applied', NULL, '80b2e4e3a1df4387', 0);
INSERT INTO public.audit VALUES (67, 'r9kyqztfpd9p', 1798518923628, NULL, 'f84101301fddc0be', 'document.pause', NULL, 'applied', NULL, '80b2e4e3a1df4387', 1);
INSERT INTO public.audit VALUES (68, 'r9kyqztfpd9p', 1798518923652, NULL, 'f84101301fddc0be', 'document.resume', NULL, 'applied', NULL, '80b2e4e3a1df4387', 2);
INSERT INTO public.audit VALUES (69, 'r9kyqztfpd9p', 1798518923662, NULL, 'f84101301fddc0be', 'document.pause', NULL, 'applied', NULL, '80b2e4e3a1df4387', 3);
INSERT INTO public.audit VALUES (71, '79rttt4w3tef', 1798518923721, NULL, 'e2ee6938513d3db5', 'comment.add', 'Stays', 'applied', NULL, '4954b03c2f54f5d8', 0);
INSERT INTO public.audit VALUES (72, '79rttt4w3tef', 1798518923741, NULL, 'e2ee6938513d3db5', 'comment.add', 'Goes', 'applied', NULL, '4954b03c2f54f5d8', 0);
INSERT INTO public.audit VALUES (73, '79rttt4w3tef', 1798518923761, NULL, 'e2ee6938513d3db5', 'document.revoke', NULL, 'applied', NULL, '4954b03c2f54f5d8', 1);
INSERT INTO public.audit VALUES (75, 'k7hbwbkq4cpi', 1798518923817, NULL, '4fe2335ac2aafe5b', 'comment.add', 'Stays', 'applied', NULL, '49b005f33dc8e86c', 0);
INSERT INTO public.audit VALUES (76, 'k7hbwbkq4cpi', 1798518923837, NULL, '4fe2335ac2aafe5b', 'comment.add', 'Goes', 'applied', NULL, '49b005f33dc8e86c', 0);
INSERT INTO public.audit VALUES (77, 'k7hbwbkq4cpi', 1798518923854, NULL, '4fe2335ac2aafe5b', 'document.delete', NULL, 'applied', NULL, '49b005f33dc8e86c', 1);
INSERT INTO public.audit VALUES (79, '4zw9c37imk53', 1798518923933, NULL, '3434e31da65b39f4', 'comment.add', 'Stays', 'applied', NULL, '49e308bb8ca2f142', 0);
INSERT INTO public.audit VALUES (80, '4zw9c37imk53', 1798518923961, NULL, '3434e31da65b39f4', 'comment.add', 'Goes', 'applied', NULL, '49e308bb8ca2f142', 0);
INSERT INTO public.audit VALUES (81, '4zw9c37imk53', 1798518923982, NULL, '3434e31da65b39f4', 'document.replace', NULL, 'applied', NULL, '153bb91ec1729ad8', 1);
INSERT INTO public.audit VALUES (83, 'uyh466y8jzfv', 1798518924053, NULL, '3c96c75993dc124b', 'text.replace', 'one', 'applied', NULL, 'b1a7b25109eb79a4', 0);
INSERT INTO public.audit VALUES (85, 'r73fvp7zcwak', 1798518924115, NULL, '638fd6aeef4c5d3e', 'text.replace', 'one', 'applied', NULL, '519a906b4d8905af', 0);
INSERT INTO public.audit VALUES (87, '4qv39cie4rah', 1798518924165, NULL, 'ff8bfadc25db1868', 'text.replace', 'one', 'applied', NULL, 'b277594cb8d3c422', 0);
INSERT INTO public.audit VALUES (89, 'a9xu9wd8j5nw', 1798518924207, NULL, '48abac25b1d1651e', 'text.replace', 'one', 'applied', NULL, 'f472cc9220273d1b', 0);
INSERT INTO public.audit VALUES (60, 'e4qggqsck954', 1798518923477, NULL, NULL, 'comment.add', NULL, 'refused', 'UNAUTHORIZED', 'dcb925ae4253306a', 0);
INSERT INTO public.audit VALUES (64, 'r9kyqztfpd9p', 1798518923556, 'Anonymous', 'f84101301fddc0be', 'document.create', NULL, 'applied', NULL, '80b2e4e3a1df4387', 0);
INSERT INTO public.audit VALUES (70, '79rttt4w3tef', 1798518923675, 'Anonymous', 'e2ee6938513d3db5', 'document.create', NULL, 'applied', NULL, '4954b03c2f54f5d8', 0);
INSERT INTO public.audit VALUES (74, 'k7hbwbkq4cpi', 1798518923776, 'Anonymous', '4fe2335ac2aafe5b', 'document.create', NULL, 'applied', NULL, '49b005f33dc8e86c', 0);
INSERT INTO public.audit VALUES (78, '4zw9c37imk53', 1798518923879, 'Anonymous', '3434e31da65b39f4', 'document.create', NULL, 'applied', NULL, '49e308bb8ca2f142', 0);
INSERT INTO public.audit VALUES (82, 'uyh466y8jzfv', 1798518924013, 'Anonymous', '3c96c75993dc124b', 'document.create', NULL, 'applied', NULL, 'b1a7b25109eb79a4', 0);
INSERT INTO public.audit VALUES (84, 'r73fvp7zcwak', 1798518924067, 'Anonymous', '638fd6aeef4c5d3e', 'document.create', NULL, 'applied', NULL, '519a906b4d8905af', 0);
INSERT INTO public.audit VALUES (86, '4qv39cie4rah', 1798518924131, 'Anonymous', 'ff8bfadc25db1868', 'document.create', NULL, 'applied', NULL, 'b277594cb8d3c422', 0);
INSERT INTO public.audit VALUES (88, 'a9xu9wd8j5nw', 1798518924185, 'Anonymous', '48abac25b1d1651e', 'document.create', NULL, 'applied', NULL, 'f472cc9220273d1b', 0);
INSERT INTO public.audit VALUES (90, '6n3b5867enjr', 1798518924215, 'Anonymous', '174f52dee50157e0', 'document.create', NULL, 'applied', NULL, 'aa997602ba316061', 0);
INSERT INTO public.audit VALUES (91, 'kgqbjvh884wx', 1798518924244, 'Anonymous', '044209d5d0f52476', 'document.create', NULL, 'applied', NULL, '26f1fef571e236df', 0);
INSERT INTO public.audit VALUES (92, 'g5d58ph8w6q2', 1798518924273, 'Anonymous', 'a94a48d6f753ec3c', 'document.create', NULL, 'applied', NULL, '0c20a9bc1d1d3c46', 0);
INSERT INTO public.authors VALUES ('ebw666wamwqd', 1, 4439603028964350, 0, 'Anonymous', 'human', '687d9be222fb9779');
INSERT INTO public.authors VALUES ('ebw666wamwqd', 2, 798797644, 0, 'Anonymous', 'human', '687d9be222fb9779');
INSERT INTO public.authors VALUES ('pw2uzcyvbs9n', 4, 2760176315051441, 0, 'Anonymous', 'human', '2b819436ecc304f9');
INSERT INTO public.authors VALUES ('ebw666wamwqd', 4, 467926416, 0, 'Anonymous', 'human', '687d9be222fb9779');
INSERT INTO public.authors VALUES ('e4qggqsck954', 1, 7717108464442484, 0, 'Anonymous', 'human', '68d11cfb718429d9');
INSERT INTO public.authors VALUES ('e4qggqsck954', 26, 1822915798078857, 0, 'ai:Writer', 'agent', '4352601f513c4917');
INSERT INTO public.authors VALUES ('e4qggqsck954', 37, 1446510025, 0, 'Ann', 'human', 'ae568da299ae18d5');
INSERT INTO public.authors VALUES ('e4qggqsck954', 38, 1822915798078857, 11, 'Gone', 'human', '14fa8a6d63e66c23');
INSERT INTO public.authors VALUES ('e4qggqsck954', 39, 1822915798078857, 17, 'Ann', 'human', 'ae568da299ae18d5');
INSERT INTO public.authors VALUES ('e4qggqsck954', 40, 1822915798078857, 21, 'ai:Writer', 'agent', '4352601f513c4917');
INSERT INTO public.authors VALUES ('r9kyqztfpd9p', 1, 5788519451204978, 0, 'Anonymous', 'human', 'f84101301fddc0be');
INSERT INTO public.authors VALUES ('79rttt4w3tef', 1, 6099988649707836, 0, 'Anonymous', 'human', 'e2ee6938513d3db5');
INSERT INTO public.authors VALUES ('4zw9c37imk53', 4, 3159234093795438, 0, 'Anonymous', 'human', '3434e31da65b39f4');
INSERT INTO public.authors VALUES ('uyh466y8jzfv', 1, 1932159386514682, 0, 'Anonymous', 'human', '3c96c75993dc124b');
INSERT INTO public.authors VALUES ('uyh466y8jzfv', 2, 5296896848915839, 0, 'Anonymous', 'human', '3c96c75993dc124b');
INSERT INTO public.authors VALUES ('r73fvp7zcwak', 1, 2429278420085585, 0, 'Anonymous', 'human', '638fd6aeef4c5d3e');
INSERT INTO public.authors VALUES ('r73fvp7zcwak', 2, 8980395381370952, 0, 'Anonymous', 'human', '638fd6aeef4c5d3e');
INSERT INTO public.authors VALUES ('4qv39cie4rah', 1, 1846309612182579, 0, 'Anonymous', 'human', 'ff8bfadc25db1868');
INSERT INTO public.authors VALUES ('4qv39cie4rah', 2, 7498839787788460, 0, 'Anonymous', 'human', 'ff8bfadc25db1868');
INSERT INTO public.authors VALUES ('a9xu9wd8j5nw', 1, 3965611893302224, 0, 'Anonymous', 'human', '48abac25b1d1651e');
INSERT INTO public.authors VALUES ('a9xu9wd8j5nw', 2, 2666732689378802, 0, 'Anonymous', 'human', '48abac25b1d1651e');
INSERT INTO public.authors VALUES ('6n3b5867enjr', 1, 3967138290007878, 0, 'Anonymous', 'human', '174f52dee50157e0');
INSERT INTO public.authors VALUES ('kgqbjvh884wx', 1, 8024522519255919, 0, 'Anonymous', 'human', '044209d5d0f52476');
INSERT INTO public.authors VALUES ('g5d58ph8w6q2', 1, 1467730416742975, 0, 'Anonymous', 'human', 'a94a48d6f753ec3c');
INSERT INTO public.documents VALUES ('uyh466y8jzfv', '83fdf96a-cdf3-4dcf-848c-e30d8e8590c4', 'crlf with a bom', 'ACTIVE', 'b1a7b25109eb79a4', 0, 2, 2, 1, 2, 1798518924013, 1798518924048, 1798518924048, '{"encoding":"utf-8","bom":true,"eol":"\r\n"}', '[]', '["Anonymous"]');
INSERT INTO public.documents VALUES ('r73fvp7zcwak', 'f8907132-9db5-4111-b475-9b86e32b1dbd', 'mixed line ends', 'ACTIVE', '519a906b4d8905af', 0, 2, 2, 1, 2, 1798518924067, 1798518924114, 1798518924114, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '["Anonymous"]');
INSERT INTO public.documents VALUES ('4qv39cie4rah', 'bbe35a63-b776-42e3-8ebd-5f8f05d3de0a', 'cr', 'ACTIVE', 'b277594cb8d3c422', 0, 2, 2, 1, 2, 1798518924131, 1798518924164, 1798518924164, '{"encoding":"utf-8","bom":false,"eol":"\r"}', '[]', '["Anonymous"]');
INSERT INTO public.documents VALUES ('pw2uzcyvbs9n', '0201ef77-64f8-4a8e-ae15-81b5c1326efe', 'healed', 'ACTIVE', 'e86e1fb7be1aa15c', 1, 5, 4, 4, 4, 1798511715827, 1798518919153, 1798518919153, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.documents VALUES ('e4qggqsck954', 'bea79d75-edb8-43ea-b40a-2dd54029c65b', 'It''s a "plan" 🚀', 'ACTIVE', 'dcb925ae4253306a', 3, 46, 40, 1, 37, 1798518919249, 1798518923533, 1798518923228, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[{"id":"legal","section":"Legal"},{"id":"narrow","ops":["edit.apply"],"contains":"Ship","links":["4352601f513c4917"]}]', '[]');
INSERT INTO public.documents VALUES ('a9xu9wd8j5nw', 'ab804a1c-abdb-417d-81f7-4d3eebfac9d9', 'utf-16', 'ACTIVE', 'f472cc9220273d1b', 0, 2, 2, 1, 2, 1798518924185, 1798518924206, 1798518924206, '{"encoding":"utf-16le","bom":true,"eol":"\r\n"}', '[]', '["Anonymous"]');
INSERT INTO public.documents VALUES ('6n3b5867enjr', '9cfd3d58-b262-43e3-919c-2cfc73283ea3', 'windows-1252', 'ACTIVE', 'aa997602ba316061', 0, 1, 1, 1, 1, 1798518924215, 1798518924220, 1798518924220, '{"encoding":"windows-1252","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.documents VALUES ('kgqbjvh884wx', '0c30e850-d541-4fb8-851d-390fe9b4fcfb', 'imported', 'ACTIVE', '26f1fef571e236df', 0, 1, 1, 1, 1, 1798518924244, 1798518924245, 1798518924245, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.documents VALUES ('g5d58ph8w6q2', '12592d79-1aaa-4654-84c2-684bd9d8240d', 'Untitled', 'ACTIVE', '0c20a9bc1d1d3c46', 0, 1, 1, 1, 1, 1798518924273, 1798518924274, 1798518924274, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.documents VALUES ('r9kyqztfpd9p', 'd878859e-4115-42e8-bea2-c718613895ba', 'paused', 'PAUSED', '80b2e4e3a1df4387', 3, 6, 1, 1, 6, 1798518923556, 1798518923662, 1798518923557, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.documents VALUES ('79rttt4w3tef', 'e77e3b79-37ca-428a-af7a-5043d9c0f906', 'revoked', 'REVOKED', '4954b03c2f54f5d8', 1, 4, 1, 1, 4, 1798518923675, 1798518923761, 1798518923676, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.documents VALUES ('ebw666wamwqd', 'dbae085c-0adf-4b74-8881-8bd9c65ae4fe', 'compacted', 'ACTIVE', '75e85b423b10545b', 0, 4, 4, 1, 3, 1798511715767, 1798518919218, 1798518919218, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '["Anonymous"]');
INSERT INTO public.documents VALUES ('k7hbwbkq4cpi', '5372a225-980d-4b84-b332-7d4adc22fbca', '', 'DELETED', '49b005f33dc8e86c', 1, 4, 1, 1, 4, 1798518923776, 1798518923853, 1798518923776, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.documents VALUES ('4zw9c37imk53', 'eda49574-8388-4471-8a99-f1927f35cf62', 'replaced', 'ACTIVE', '153bb91ec1729ad8', 1, 5, 4, 4, 4, 1798518923879, 1798518923980, 1798518923980, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.events VALUES ('ebw666wamwqd', 1, 'document.created', '{"title":"compacted"}', 'Anonymous', 1798511715767, NULL, NULL);
INSERT INTO public.events VALUES ('pw2uzcyvbs9n', 1, 'document.created', '{"title":"healed"}', 'Anonymous', 1798511715828, NULL, NULL);
INSERT INTO public.events VALUES ('pw2uzcyvbs9n', 2, 'comment.added', '{"markId":"b8b3c00a701949d4","quote":"damage","text":"Carried over","by":"Anonymous"}', 'Anonymous', 1798511715841, NULL, NULL);
INSERT INTO public.events VALUES ('pw2uzcyvbs9n', 3, 'agent.edit', '{"operations":[{"type":"text.replace"}],"by":"Anonymous"}', 'Anonymous', 1798511715851, NULL, NULL);
INSERT INTO public.events VALUES ('ebw666wamwqd', 2, 'document.edited', '{"by":["Anonymous"],"revision":3}', 'Anonymous', 1798511716109, NULL, NULL);
INSERT INTO public.events VALUES ('pw2uzcyvbs9n', 4, 'document.replaced', '{"run":"e86e1fb7be1aa15c"}', 'Anonymous', 1798518919153, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 4, 'comment.replied', '{"markId":"7c7bc48cb485edc2","text":"A reply \ud83d\udc4d","by":"ai:Writer"}', 'ai:Writer', 1798518919604, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 5, 'comment.replied', '{"markId":"7c7bc48cb485edc2","text":"A reply \ud83d\udc4d","by":"Ann"}', 'Ann', 1798518919638, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 6, 'comment.replied', '{"markId":"8a7d9c56a33d9b6b","text":"A reply \ud83d\udc4d","by":"Zo\u00eb"}', 'Zoë', 1798518919668, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 7, 'comment.added', '{"markId":"b886f7a30a30bc4e","quote":"","text":"On the whole document","by":"ai:Writer"}', 'ai:Writer', 1798518919686, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 8, 'comment.added', '{"markId":"f1b896991bed54e6","quote":"","text":"Done","by":"Ann"}', 'Ann', 1798518919715, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 9, 'comment.resolved', '{"markId":"f1b896991bed54e6","by":"Ann"}', 'Ann', 1798518919732, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 10, 'comment.added', '{"markId":"7ca17439de06fc93","quote":"caf\u00e9","text":"Reopened","by":"Ann"}', 'Ann', 1798518919753, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 11, 'comment.resolved', '{"markId":"7ca17439de06fc93","by":"Ann"}', 'Ann', 1798518919779, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 12, 'comment.unresolved', '{"markId":"7ca17439de06fc93","by":"Ann"}', 'Ann', 1798518919805, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 13, 'suggestion.insert.added', '{"markId":"ab34c2895c511f09","quote":"gamma","content":" ray","by":"Zo\u00eb"}', 'Zoë', 1798518919825, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 14, 'suggestion.modified', '{"markId":"ab34c2895c511f09","quote":"gamma","content":" rays","by":"Zo\u00eb"}', 'Zoë', 1798518919851, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 15, 'suggestion.delete.added', '{"markId":"2f8a5c81dc992d36","quote":"delta","content":"","by":"Ann"}', 'Ann', 1798518919868, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 16, 'suggestion.replace.added', '{"markId":"95ac9d676c47d560","quote":"two","content":"TWO","by":"ai:Writer"}', 'ai:Writer', 1798518919890, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 17, 'suggestion.accepted', '{"markId":"95ac9d676c47d560","status":"accepted","by":"Ann"}', 'Ann', 1798518919913, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 18, 'suggestion.replace.added', '{"markId":"ee577e429fd8c4c5","quote":"three","content":"THREE","by":"ai:Writer"}', 'ai:Writer', 1798518919941, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 19, 'suggestion.rejected', '{"markId":"ee577e429fd8c4c5","status":"rejected","by":"Ann"}', 'Ann', 1798518919968, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 20, 'suggestion.replace.added', '{"markId":"ec39401a7cb9b1ec","quote":"four","content":"FOUR","by":"ai:Writer"}', 'ai:Writer', 1798518920000, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 21, 'suggestion.rejected', '{"markId":"ec39401a7cb9b1ec","status":"rejected","by":"Ann"}', 'Ann', 1798518920025, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 22, 'suggestion.insert.added', '{"markId":"4cc2cafc292b82db","quote":"five","content":" six","by":"ai:Writer"}', 'ai:Writer', 1798518920057, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 23, 'suggestion.accepted', '{"markId":"4cc2cafc292b82db","status":"accepted","by":"ai:Writer"}', 'ai:Writer', 1798518920057, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 24, 'comment.added', '{"markId":"09611fd539b28dbf","quote":"Doomed","text":"An orphan","by":"Zo\u00eb"}', 'Zoë', 1798518920084, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 25, 'suggestion.delete.added', '{"markId":"c91338a4c3a2083f","quote":"words","content":"","by":"Zo\u00eb"}', 'Zoë', 1798518920120, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 26, 'suggestion.replace.added', '{"markId":"54dce4b42cb4053d","quote":"Shifting sands","content":"Firm ground","by":"Zo\u00eb"}', 'Zoë', 1798518920147, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 27, 'agent.edit', '{"operations":[{"type":"edit.apply"}],"by":"Ann"}', 'Ann', 1798518920169, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 28, 'agent.edit', '{"operations":[{"type":"edit.apply"}],"by":"ai:Writer"}', 'ai:Writer', 1798518920204, NULL, NULL);
INSERT INTO public.events VALUES ('ebw666wamwqd', 3, 'document.edited', '{"by":["Anonymous"],"revision":4}', 'Anonymous', 1798518922113, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 29, 'document.edited', '{"by":["Ann"],"revision":37}', 'Ann', 1798518923118, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 30, 'document.rewritten', '{"mode":"changes","by":"Gone"}', 'Gone', 1798518923163, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 31, 'document.restored', '{"by":"Ann"}', 'Ann', 1798518923196, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 32, 'agent.edit', '{"operations":[{"type":"text.replace"}],"by":"ai:Writer"}', 'ai:Writer', 1798518923228, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 33, 'comment.added', '{"markId":"93d7c83293048b3f","quote":"Legal","text":"Only once","by":"Zo\u00eb"}', 'Zoë', 1798518923269, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 34, 'document.title.updated', '{"title":"It''s a \"plan\" \ud83d\ude80"}', 'Anonymous', 1798518923308, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 35, 'agent.presence', '{"id":"ai:Writer","name":"Writer","status":"reading","details":"Legal","at":"2026-12-29T04:35:23.320Z"}', 'ai:Writer', 1798518923320, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 36, 'review.requested', '{"text":"Please look","by":"Zo\u00eb"}', 'Zoë', 1798518923344, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 37, 'review.finished', '{"text":"Looked","by":"ai:Writer"}', 'ai:Writer', 1798518923361, NULL, NULL);
INSERT INTO public.events VALUES ('e4qggqsck954', 1, 'document.created', '{"title":"review"}', 'Anonymous', 1798518919249, 1798518923392, 'ai:Writer');
INSERT INTO public.events VALUES ('e4qggqsck954', 2, 'comment.added', '{"markId":"7c7bc48cb485edc2","quote":"\ud83d\udc69\u200d\ud83d\udc69\u200d\ud83d\udc67 on Friday","text":"Sure? \ud83e\udd14\nIt''s soon.","by":"Zo\u00eb"}', 'Zoë', 1798518919523, 1798518923392, 'ai:Writer');
INSERT INTO public.events VALUES ('e4qggqsck954', 3, 'suggestion.replace.added', '{"markId":"8a7d9c56a33d9b6b","quote":"Alpha","content":"\u00c5lpha","by":"ai:Writer"}', 'ai:Writer', 1798518919579, 1798518923392, 'ai:Writer');
INSERT INTO public.events VALUES ('r9kyqztfpd9p', 1, 'document.created', '{"title":"paused"}', 'Anonymous', 1798518923557, NULL, NULL);
INSERT INTO public.events VALUES ('r9kyqztfpd9p', 2, 'comment.added', '{"markId":"9a9faa6f3d2c5a2f","quote":"Stays","text":"On Stays","by":"Anonymous"}', 'Anonymous', 1798518923590, NULL, NULL);
INSERT INTO public.events VALUES ('r9kyqztfpd9p', 3, 'comment.added', '{"markId":"bef0f497e8027efe","quote":"Goes","text":"On Goes","by":"Anonymous"}', 'Anonymous', 1798518923612, NULL, NULL);
INSERT INTO public.events VALUES ('r9kyqztfpd9p', 4, 'document.paused', '{}', 'Anonymous', 1798518923628, NULL, NULL);
INSERT INTO public.events VALUES ('r9kyqztfpd9p', 5, 'document.resumed', '{}', 'Anonymous', 1798518923652, NULL, NULL);
INSERT INTO public.events VALUES ('r9kyqztfpd9p', 6, 'document.paused', '{}', 'Anonymous', 1798518923662, NULL, NULL);
INSERT INTO public.events VALUES ('79rttt4w3tef', 1, 'document.created', '{"title":"revoked"}', 'Anonymous', 1798518923676, NULL, NULL);
INSERT INTO public.events VALUES ('79rttt4w3tef', 2, 'comment.added', '{"markId":"cbe8efbf2a6fa848","quote":"Stays","text":"On Stays","by":"Anonymous"}', 'Anonymous', 1798518923720, NULL, NULL);
INSERT INTO public.events VALUES ('79rttt4w3tef', 3, 'comment.added', '{"markId":"dfda8749236726aa","quote":"Goes","text":"On Goes","by":"Anonymous"}', 'Anonymous', 1798518923740, NULL, NULL);
INSERT INTO public.events VALUES ('79rttt4w3tef', 4, 'document.revoked', '{}', 'Anonymous', 1798518923761, NULL, NULL);
INSERT INTO public.events VALUES ('k7hbwbkq4cpi', 4, 'document.deleted', '{}', 'Anonymous', 1798518923853, NULL, NULL);
INSERT INTO public.events VALUES ('4zw9c37imk53', 4, 'document.replaced', '{"run":"153bb91ec1729ad8"}', 'Anonymous', 1798518923980, NULL, NULL);
INSERT INTO public.events VALUES ('uyh466y8jzfv', 2, 'agent.edit', '{"operations":[{"type":"text.replace"}],"by":"Anonymous"}', 'Anonymous', 1798518924048, NULL, NULL);
INSERT INTO public.events VALUES ('r73fvp7zcwak', 2, 'agent.edit', '{"operations":[{"type":"text.replace"}],"by":"Anonymous"}', 'Anonymous', 1798518924114, NULL, NULL);
INSERT INTO public.events VALUES ('4qv39cie4rah', 2, 'agent.edit', '{"operations":[{"type":"text.replace"}],"by":"Anonymous"}', 'Anonymous', 1798518924164, NULL, NULL);
INSERT INTO public.events VALUES ('a9xu9wd8j5nw', 2, 'agent.edit', '{"operations":[{"type":"text.replace"}],"by":"Anonymous"}', 'Anonymous', 1798518924206, NULL, NULL);
INSERT INTO public.events VALUES ('uyh466y8jzfv', 1, 'document.created', '{"title":"crlf with a bom"}', 'Anonymous', 1798518924014, NULL, NULL);
INSERT INTO public.events VALUES ('r73fvp7zcwak', 1, 'document.created', '{"title":"mixed line ends"}', 'Anonymous', 1798518924073, NULL, NULL);
INSERT INTO public.events VALUES ('4qv39cie4rah', 1, 'document.created', '{"title":"cr"}', 'Anonymous', 1798518924132, NULL, NULL);
INSERT INTO public.events VALUES ('a9xu9wd8j5nw', 1, 'document.created', '{"title":"utf-16"}', 'Anonymous', 1798518924185, NULL, NULL);
INSERT INTO public.events VALUES ('6n3b5867enjr', 1, 'document.created', '{"title":"windows-1252"}', 'Anonymous', 1798518924220, NULL, NULL);
INSERT INTO public.events VALUES ('kgqbjvh884wx', 1, 'document.created', '{"title":"imported"}', 'Anonymous', 1798518924245, NULL, NULL);
INSERT INTO public.events VALUES ('g5d58ph8w6q2', 1, 'document.created', '{"title":"Untitled"}', 'Anonymous', 1798518924274, NULL, NULL);
INSERT INTO public.last_commits VALUES (8476636265035398262, 5, '2026-12-29 04:35:15.952934+00');
INSERT INTO public.last_commits VALUES (6619473132391729261, 5, '2026-12-29 04:35:16.108903+00');
INSERT INTO public.last_commits VALUES (3886602336712571747, 76, '2026-12-29 04:35:24.205963+00');
INSERT INTO public.last_commits VALUES (2689061586247267880, 41, '2026-12-29 04:35:24.377342+00');
INSERT INTO public.links VALUES ('ebw666wamwqd', 1, '687d9be222fb9779', 'a1313cc6a04b5d7ee86033c61b7d67e344e9565584830968628ee81c0add07a4', 'owner', NULL, 'human', 1798511715767, 0);
INSERT INTO public.links VALUES ('ebw666wamwqd', 1, 'c7ddcd91176fc212', '263bb54fca2ee0fb514ae91c85557f0c71f6d489c7d7ed139b6d893f0367c2c4', 'editor', NULL, 'human', 1798511715767, 0);
INSERT INTO public.links VALUES ('pw2uzcyvbs9n', 1, '2b819436ecc304f9', '5103c86749cc257f51210bc49312b526192537b6011d30f2fd7279284e615c4a', 'owner', NULL, 'human', 1798511715827, 0);
INSERT INTO public.links VALUES ('pw2uzcyvbs9n', 1, 'dd59f03d9dc4d811', 'b14e57b3f754ed670a567a79c963fc6b35de4efb784e24d32300762a6e8ac1e0', 'editor', NULL, 'human', 1798511715827, 0);
INSERT INTO public.links VALUES ('e4qggqsck954', 1, '68d11cfb718429d9', '5d65205fe51d307f474275c7471aedf3be7861bd05132685b0b16ccd9873821f', 'owner', NULL, 'human', 1798518919249, 0);
INSERT INTO public.links VALUES ('e4qggqsck954', 1, 'c9f2fb8f0fcd2a30', '3e863abe966e3b3b3111b08b32c2aa9cdfaeed8ab2c07707b4543eea621b42bd', 'editor', NULL, 'human', 1798518919249, 0);
INSERT INTO public.links VALUES ('e4qggqsck954', 2, 'ba1908ad65eaf6e3', '28b1219ea0af3a63e676496622e880b68e726af6c764d4b8a8f9a438dd302943', 'viewer', NULL, 'human', 1798518919308, 0);
INSERT INTO public.links VALUES ('e4qggqsck954', 3, '89aa717a836594f5', 'be4ebde32dbe86437887e5450a36a64538877695246e080835d7adfe4b5e26ed', 'commenter', 'Zoë', 'human', 1798518919339, 0);
INSERT INTO public.links VALUES ('e4qggqsck954', 4, 'ae568da299ae18d5', 'a2a036d833522a95cf48771fc5d5da6b8be9de406ab6fa6606ece34d32301850', 'editor', 'Ann', 'human', 1798518919373, 0);
INSERT INTO public.links VALUES ('e4qggqsck954', 5, 'a2ba28bcf4bd6f0c', 'b0fb7a09fb0f576a2ae8824cc963274d0226c25c0ff314c0f92e87f378518c88', 'owner', NULL, 'human', 1798518919394, 0);
INSERT INTO public.links VALUES ('e4qggqsck954', 6, 'e8729c30a466d2ed', 'd53c073609aaa168085ea9be0a82431439d47cd3ad89390fab6fc246f5791f76', 'viewer', 'Reader', 'agent', 1798518919418, 0);
INSERT INTO public.links VALUES ('e4qggqsck954', 7, 'e2234e661367b7bf', '25a3d78e8d8d6e235ca1f51b105cf4850cabf43aeb2487dec436be92baacdbff', 'commenter', 'Critic', 'agent', 1798518919440, 0);
INSERT INTO public.links VALUES ('e4qggqsck954', 8, '4352601f513c4917', 'af73a92b4b459cfc43450648d0a7ae9609447af06ea968f7399c949356e167b3', 'editor', 'Writer', 'agent', 1798518919461, 0);
INSERT INTO public.links VALUES ('e4qggqsck954', 44, 'a796c5ef3d998b7b', '41b85be2fac6c2afb570b933c1cb399d13bb21f0daa2518e536c65d8cc2caca2', 'viewer', NULL, 'human', 1798518919483, 0);
INSERT INTO public.links VALUES ('e4qggqsck954', 45, '14fa8a6d63e66c23', '394265f1c7a73adde41265ef39350be5d630cad1ba7310830135539da8eeba65', 'editor', 'Gone', 'human', 1798518919499, 1);
INSERT INTO public.links VALUES ('r9kyqztfpd9p', 1, 'f84101301fddc0be', 'e8ab40b6188e6c9fdb7df041567da4c28db4db75169d38b87a42a173a3ac7c4e', 'owner', NULL, 'human', 1798518923556, 0);
INSERT INTO public.links VALUES ('r9kyqztfpd9p', 1, '0cf7b0d61588d4c4', '154c7fb43b09dde8c517990c09181999e38059095ed4d0d7a04303cc595343bb', 'editor', NULL, 'human', 1798518923556, 0);
INSERT INTO public.links VALUES ('79rttt4w3tef', 1, 'e2ee6938513d3db5', '411f5fa4021b0952afbb02decc783f1eeedae3b8ffb851c4efa32e02c25ce9fe', 'owner', NULL, 'human', 1798518923675, 0);
INSERT INTO public.links VALUES ('79rttt4w3tef', 4, '1f9accd45d9a3416', '5d46af1a096fcbfc08a3d186c50f1b1fd62ba6a9af3422a463192d7547f86720', 'editor', NULL, 'human', 1798518923675, 1);
INSERT INTO public.links VALUES ('k7hbwbkq4cpi', 1, '4fe2335ac2aafe5b', 'a3f33bd7c245ee34e1442273867bc77b24a854461790fc0b2535f83a789a7fef', 'owner', NULL, 'human', 1798518923776, 0);
INSERT INTO public.links VALUES ('k7hbwbkq4cpi', 1, '0e8a8e2bf7dab778', 'ff419ba2c5d1fd23f5e5bec45badb8dacb1896d13a0f2530f8410c4a186d4708', 'editor', NULL, 'human', 1798518923776, 0);
INSERT INTO public.links VALUES ('4zw9c37imk53', 1, '3434e31da65b39f4', '6111e96f13d15af175a316c1a1bb48f8ba75701df948fc569806d75396533eb6', 'owner', NULL, 'human', 1798518923879, 0);
INSERT INTO public.links VALUES ('4zw9c37imk53', 1, 'b630d452d214ecfb', '6470ddab0447280802d9575ef056dd73e17c9afa41d8aeee16fbbe2db2b4677d', 'editor', NULL, 'human', 1798518923879, 0);
INSERT INTO public.links VALUES ('uyh466y8jzfv', 1, '3c96c75993dc124b', '9a111753441e965949b056a89ba9afbc6743d3bb98d91bd0c1d7bbdef8ce75f9', 'owner', NULL, 'human', 1798518924013, 0);
INSERT INTO public.links VALUES ('uyh466y8jzfv', 1, '645a0d0181c219f5', 'e6c42f78419a2bfdba5cbff93d0f48cba8bec5d9d6d217e920d0da00cc8e2439', 'editor', NULL, 'human', 1798518924013, 0);
INSERT INTO public.links VALUES ('r73fvp7zcwak', 1, '638fd6aeef4c5d3e', '56434d830996fa22c4ff4d9691864aeafb70d48ea0b7d61b62563986ca465419', 'owner', NULL, 'human', 1798518924067, 0);
INSERT INTO public.links VALUES ('r73fvp7zcwak', 1, '3604c60884f6e275', '1022ee1097466a2578df7a2e06242a269c7882a764411486344de1a621444a67', 'editor', NULL, 'human', 1798518924067, 0);
INSERT INTO public.links VALUES ('4qv39cie4rah', 1, 'ff8bfadc25db1868', 'ca1904ed31be6cb5118d35366dcc79f28073dd12fbd21243760f411e3fd68c62', 'owner', NULL, 'human', 1798518924131, 0);
INSERT INTO public.links VALUES ('4qv39cie4rah', 1, '50121f039a4b1859', 'cddd14f86edc00245808ddad6023d66f4744d7832dc737a8c4715fe90d04ffe3', 'editor', NULL, 'human', 1798518924131, 0);
INSERT INTO public.links VALUES ('a9xu9wd8j5nw', 1, '48abac25b1d1651e', '0d9ac496bd45b6deaf05bdf7081549e4657ad3803ef5f642d557ece5bf0178c5', 'owner', NULL, 'human', 1798518924185, 0);
INSERT INTO public.links VALUES ('a9xu9wd8j5nw', 1, 'bc638803e98776f5', '2e45e2d23692b2aa2069d1e7495a4dc5d7eb78f0bee1a9d8e0149a92eed20b3e', 'editor', NULL, 'human', 1798518924185, 0);
INSERT INTO public.links VALUES ('6n3b5867enjr', 1, '174f52dee50157e0', 'fb8f260d5202ac35c39c1359bff38dad8eb685abf2abbfc56cd04f02c505432a', 'owner', NULL, 'human', 1798518924215, 0);
INSERT INTO public.links VALUES ('6n3b5867enjr', 1, '45028915f224015e', '3ae872f7edd6d4356979abf2d02613686dd21309a383571430cdcd562010970c', 'editor', NULL, 'human', 1798518924215, 0);
INSERT INTO public.links VALUES ('kgqbjvh884wx', 1, '044209d5d0f52476', 'c3ed85b2866bde2456b18b74a16f521f690dc69147914a8049b17e9e385ee681', 'owner', NULL, 'human', 1798518924244, 0);
INSERT INTO public.links VALUES ('kgqbjvh884wx', 1, 'f4a43c3f57412b03', 'bedf2e5b52fc28f35a77efc72dbda258864911979a8821f12436fa66b0f00d7c', 'editor', NULL, 'human', 1798518924244, 0);
INSERT INTO public.links VALUES ('g5d58ph8w6q2', 1, 'a94a48d6f753ec3c', 'c6c947bfe16dd4ae6e421a5b1548000061c85b0bf185c59cd21f6173c24317b7', 'owner', NULL, 'human', 1798518924273, 0);
INSERT INTO public.links VALUES ('g5d58ph8w6q2', 1, '768608b211b6c43e', '28a411356da213f5438ab0bc31ec8ac7b88e476687bee502eb2a07b33244d0aa', 'editor', NULL, 'human', 1798518924273, 0);
INSERT INTO public.log VALUES ('a9xu9wd8j5nw', 1, 1798518924185, '\x', 1);
INSERT INTO public.log VALUES ('pw2uzcyvbs9n', 4, 1798518919153, '\x', 4);
INSERT INTO public.log VALUES ('pw2uzcyvbs9n', 5, 1798518919153, '\x', 5);
INSERT INTO public.log VALUES ('ebw666wamwqd', 4, 1798518919218, '\x010190fb8fdf010084fee7f08bbab9f1070d074c617465722e0a00', 2761465993);
INSERT INTO public.log VALUES ('e4qggqsck954', 1, 1798518919249, '\x', 1);
INSERT INTO public.log VALUES ('e4qggqsck954', 2, 1798518919308, '\x', 2);
INSERT INTO public.log VALUES ('e4qggqsck954', 3, 1798518919339, '\x', 3);
INSERT INTO public.log VALUES ('e4qggqsck954', 4, 1798518919373, '\x', 4);
INSERT INTO public.log VALUES ('e4qggqsck954', 5, 1798518919394, '\x', 5);
INSERT INTO public.log VALUES ('e4qggqsck954', 6, 1798518919418, '\x', 6);
INSERT INTO public.log VALUES ('e4qggqsck954', 7, 1798518919440, '\x', 7);
INSERT INTO public.log VALUES ('e4qggqsck954', 8, 1798518919461, '\x', 8);
INSERT INTO public.log VALUES ('e4qggqsck954', 9, 1798518919483, '\x', 9);
INSERT INTO public.log VALUES ('e4qggqsck954', 10, 1798518919499, '\x', 10);
INSERT INTO public.log VALUES ('e4qggqsck954', 11, 1798518919523, '\x', 11);
INSERT INTO public.log VALUES ('e4qggqsck954', 12, 1798518919579, '\x', 12);
INSERT INTO public.log VALUES ('e4qggqsck954', 13, 1798518919604, '\x', 13);
INSERT INTO public.log VALUES ('e4qggqsck954', 14, 1798518919638, '\x', 14);
INSERT INTO public.log VALUES ('e4qggqsck954', 15, 1798518919668, '\x', 15);
INSERT INTO public.log VALUES ('e4qggqsck954', 16, 1798518919686, '\x', 16);
INSERT INTO public.log VALUES ('e4qggqsck954', 17, 1798518919715, '\x', 17);
INSERT INTO public.log VALUES ('e4qggqsck954', 18, 1798518919732, '\x', 18);
INSERT INTO public.log VALUES ('e4qggqsck954', 19, 1798518919753, '\x', 19);
INSERT INTO public.log VALUES ('e4qggqsck954', 20, 1798518919779, '\x', 20);
INSERT INTO public.log VALUES ('e4qggqsck954', 21, 1798518919805, '\x', 21);
INSERT INTO public.log VALUES ('e4qggqsck954', 22, 1798518919825, '\x', 22);
INSERT INTO public.log VALUES ('e4qggqsck954', 23, 1798518919851, '\x', 23);
INSERT INTO public.log VALUES ('e4qggqsck954', 24, 1798518919868, '\x', 24);
INSERT INTO public.log VALUES ('e4qggqsck954', 25, 1798518919890, '\x', 25);
INSERT INTO public.log VALUES ('e4qggqsck954', 26, 1798518919913, '\x010189abe6c4eabd9e0300c4f4b8dda5b5d5da0d50f4b8dda5b5d5da0d510354574f01f4b8dda5b5d5da0d014e03', 1684683583);
INSERT INTO public.log VALUES ('e4qggqsck954', 27, 1798518919941, '\x', 27);
INSERT INTO public.log VALUES ('e4qggqsck954', 28, 1798518919968, '\x', 28);
INSERT INTO public.log VALUES ('e4qggqsck954', 29, 1798518920000, '\x', 29);
INSERT INTO public.log VALUES ('e4qggqsck954', 30, 1798518920025, '\x', 30);
INSERT INTO public.log VALUES ('e4qggqsck954', 31, 1798518920057, '\x010189abe6c4eabd9e0303c4f4b8dda5b5d5da0d60f4b8dda5b5d5da0d61042073697800', 835730013);
INSERT INTO public.log VALUES ('e4qggqsck954', 32, 1798518920084, '\x', 32);
INSERT INTO public.log VALUES ('e4qggqsck954', 33, 1798518920120, '\x', 33);
INSERT INTO public.log VALUES ('e4qggqsck954', 34, 1798518920147, '\x', 34);
INSERT INTO public.log VALUES ('e4qggqsck954', 35, 1798518920169, '\x0001f4b8dda5b5d5da0d01640e', 3753969246);
INSERT INTO public.log VALUES ('e4qggqsck954', 36, 1798518920204, '\x010189abe6c4eabd9e0307c4f4b8dda5b5d5da0d79f4b8dda5b5d5da0d7a042072656400', 4276288990);
INSERT INTO public.log VALUES ('e4qggqsck954', 37, 1798518920269, '\x0101c9fbdfb1050084f4b8dda5b5d5da0d9901150a547970656420627920f09f99822068616e642e0a00', 3607523320);
INSERT INTO public.log VALUES ('e4qggqsck954', 38, 1798518923163, '\x010189abe6c4eabd9e030bc4f4b8dda5b5d5da0d05f4b8dda5b5d5da0d0606536368656d6501f4b8dda5b5d5da0d010204', 1535641697);
INSERT INTO public.log VALUES ('e4qggqsck954', 39, 1798518923196, '\x010189abe6c4eabd9e0311c489abe6c4eabd9e0310f4b8dda5b5d5da0d0604506c616e0189abe6c4eabd9e03010b06', 3930324460);
INSERT INTO public.log VALUES ('e4qggqsck954', 40, 1798518923228, '\x010189abe6c4eabd9e0315c4f4b8dda5b5d5da0d2df4b8dda5b5d5da0d2e067365636f6e6401f4b8dda5b5d5da0d012905', 2706013151);
INSERT INTO public.log VALUES ('e4qggqsck954', 41, 1798518923269, '\x', 41);
INSERT INTO public.log VALUES ('e4qggqsck954', 42, 1798518923308, '\x', 42);
INSERT INTO public.log VALUES ('e4qggqsck954', 43, 1798518923408, '\x', 43);
INSERT INTO public.log VALUES ('e4qggqsck954', 44, 1798518923492, '\x', 44);
INSERT INTO public.log VALUES ('e4qggqsck954', 45, 1798518923512, '\x', 45);
INSERT INTO public.log VALUES ('e4qggqsck954', 46, 1798518923533, '\x', 46);
INSERT INTO public.log VALUES ('r9kyqztfpd9p', 1, 1798518923557, '\x', 1);
INSERT INTO public.log VALUES ('r9kyqztfpd9p', 2, 1798518923590, '\x', 2);
INSERT INTO public.log VALUES ('r9kyqztfpd9p', 3, 1798518923612, '\x', 3);
INSERT INTO public.log VALUES ('r9kyqztfpd9p', 4, 1798518923628, '\x', 4);
INSERT INTO public.log VALUES ('r9kyqztfpd9p', 5, 1798518923652, '\x', 5);
INSERT INTO public.log VALUES ('r9kyqztfpd9p', 6, 1798518923662, '\x', 6);
INSERT INTO public.log VALUES ('79rttt4w3tef', 1, 1798518923676, '\x', 1);
INSERT INTO public.log VALUES ('79rttt4w3tef', 2, 1798518923720, '\x', 2);
INSERT INTO public.log VALUES ('79rttt4w3tef', 3, 1798518923740, '\x', 3);
INSERT INTO public.log VALUES ('79rttt4w3tef', 4, 1798518923761, '\x', 4);
INSERT INTO public.log VALUES ('k7hbwbkq4cpi', 4, 1798518923853, '\x', 4);
INSERT INTO public.log VALUES ('4zw9c37imk53', 4, 1798518923980, '\x', 4);
INSERT INTO public.log VALUES ('4zw9c37imk53', 5, 1798518923980, '\x', 5);
INSERT INTO public.log VALUES ('uyh466y8jzfv', 1, 1798518924014, '\x', 1);
INSERT INTO public.log VALUES ('uyh466y8jzfv', 2, 1798518924048, '\x0101ffdaddb8feafb40900c4fae987cf9ea9b70311fae987cf9ea9b703120d74776f0a616e6420746872656501fae987cf9ea9b703010f03', 2548376736);
INSERT INTO public.log VALUES ('r73fvp7zcwak', 1, 1798518924073, '\x', 1);
INSERT INTO public.log VALUES ('r73fvp7zcwak', 2, 1798518924114, '\x0101c8e098e5f3f3f90f00c4d1d6a8aaa7ada8040ed1d6a8aaa7ada8040f0d74776f0a616e6420746872656501d1d6a8aaa7ada804010c03', 1192425948);
INSERT INTO public.log VALUES ('4qv39cie4rah', 1, 1798518924132, '\x', 1);
INSERT INTO public.log VALUES ('4qv39cie4rah', 2, 1798518924164, '\x0101acb19d8efb84a90d00c4b3b8d1a4d7e6a3030db3b8d1a4d7e6a3030e0d74776f0a616e6420746872656501b3b8d1a4d7e6a303010b03', 4248389063);
INSERT INTO public.log VALUES ('a9xu9wd8j5nw', 2, 1798518924206, '\x0101f29ba5b591acde0400c4d0c7dec1bfd6850707d0c7dec1bfd68507080d74776f0a616e6420746872656501d0c7dec1bfd68507010503', 2225485475);
INSERT INTO public.log VALUES ('6n3b5867enjr', 1, 1798518924220, '\x', 1);
INSERT INTO public.log VALUES ('kgqbjvh884wx', 1, 1798518924245, '\x', 1);
INSERT INTO public.log VALUES ('g5d58ph8w6q2', 1, 1798518924274, '\x', 1);
INSERT INTO public.marks VALUES ('pw2uzcyvbs9n', 4, 'b8b3c00a701949d4', 0, '{"id":"b8b3c00a701949d4","kind":"comment","author":["Anonymous","human","2b819436ecc304f9"],"created_at":1798511715841,"quote":"damage","source":"damage","text":"Carried over","content":"","status":"pending","resolved":false,"replies":[],"anchor":["ALHbmobay/MECgA=","ALHbmobay/MED0E="]}');
INSERT INTO public.marks VALUES ('e4qggqsck954', 14, '7c7bc48cb485edc2', 0, '{"id":"7c7bc48cb485edc2","kind":"comment","author":["Zo\u00eb","human","89aa717a836594f5"],"created_at":1798518919523,"quote":"\ud83d\udc69\u200d\ud83d\udc69\u200d\ud83d\udc67 on Friday","source":"\ud83d\udc69\u200d\ud83d\udc69\u200d\ud83d\udc67 on Friday","text":"Sure? \ud83e\udd14\nIt''s soon.","content":"","status":"pending","resolved":false,"replies":[[["ai:Writer","agent","4352601f513c4917"],"A reply \ud83d\udc4d",1798518919604],[["Ann","human","ae568da299ae18d5"],"A reply \ud83d\udc4d",1798518919638]],"anchor":["APS43aW11doNEAA=","APS43aW11doNIUE="]}');
INSERT INTO public.marks VALUES ('e4qggqsck954', 15, '8a7d9c56a33d9b6b', 0, '{"id":"8a7d9c56a33d9b6b","kind":"replace","author":["ai:Writer","agent","4352601f513c4917"],"created_at":1798518919579,"quote":"Alpha","source":"Alpha","text":"A reason","content":"\u00c5lpha","status":"pending","resolved":false,"replies":[[["Zo\u00eb","human","89aa717a836594f5"],"A reply \ud83d\udc4d",1798518919668]],"anchor":["APS43aW11doNMQA=","APS43aW11doNNUE="]}');
INSERT INTO public.marks VALUES ('e4qggqsck954', 16, 'b886f7a30a30bc4e', 0, '{"id":"b886f7a30a30bc4e","kind":"comment","author":["ai:Writer","agent","4352601f513c4917"],"created_at":1798518919686,"quote":"","source":"","text":"On the whole document","content":"","status":"pending","resolved":false,"replies":[],"anchor":null}');
INSERT INTO public.marks VALUES ('e4qggqsck954', 18, 'f1b896991bed54e6', 0, '{"id":"f1b896991bed54e6","kind":"comment","author":["Ann","human","ae568da299ae18d5"],"created_at":1798518919715,"quote":"","source":"","text":"Done","content":"","status":"pending","resolved":true,"replies":[],"anchor":null}');
INSERT INTO public.marks VALUES ('e4qggqsck954', 21, '7ca17439de06fc93', 0, '{"id":"7ca17439de06fc93","kind":"comment","author":["Ann","human","ae568da299ae18d5"],"created_at":1798518919753,"quote":"caf\u00e9","source":"caf\u00e9","text":"Reopened","content":"","status":"pending","resolved":false,"replies":[],"anchor":["APS43aW11doNJAA=","APS43aW11doNJ0E="]}');
INSERT INTO public.marks VALUES ('e4qggqsck954', 23, 'ab34c2895c511f09', 0, '{"id":"ab34c2895c511f09","kind":"insert","author":["Zo\u00eb","human","89aa717a836594f5"],"created_at":1798518919825,"quote":"gamma","source":"gamma","text":"","content":" rays","status":"pending","resolved":false,"replies":[],"anchor":["APS43aW11doNPAA=","APS43aW11doNQEE="]}');
INSERT INTO public.marks VALUES ('e4qggqsck954', 24, '2f8a5c81dc992d36', 0, '{"id":"2f8a5c81dc992d36","kind":"delete","author":["Ann","human","ae568da299ae18d5"],"created_at":1798518919868,"quote":"delta","source":"delta","text":"","content":"","status":"pending","resolved":false,"replies":[],"anchor":["APS43aW11doNQgA=","APS43aW11doNRkE="]}');
INSERT INTO public.marks VALUES ('e4qggqsck954', 26, '95ac9d676c47d560', 1, '{"id":"95ac9d676c47d560","kind":"replace","author":["ai:Writer","agent","4352601f513c4917"],"created_at":1798518919890,"quote":"two","source":"two","text":"","content":"TWO","status":"accepted","resolved":false,"replies":[],"anchor":["APS43aW11doNTgA=","APS43aW11doNUEE="]}');
INSERT INTO public.marks VALUES ('e4qggqsck954', 28, 'ee577e429fd8c4c5', 1, '{"id":"ee577e429fd8c4c5","kind":"replace","author":["ai:Writer","agent","4352601f513c4917"],"created_at":1798518919941,"quote":"three","source":"three","text":"","content":"THREE","status":"rejected","resolved":false,"replies":[],"anchor":["APS43aW11doNUgA=","APS43aW11doNVkE="]}');
INSERT INTO public.marks VALUES ('e4qggqsck954', 30, 'ec39401a7cb9b1ec', 1, '{"id":"ec39401a7cb9b1ec","kind":"replace","author":["ai:Writer","agent","4352601f513c4917"],"created_at":1798518920000,"quote":"four","source":"four","text":"","content":"FOUR","status":"rejected","resolved":false,"replies":[],"anchor":["APS43aW11doNWAA=","APS43aW11doNW0E="]}');
INSERT INTO public.marks VALUES ('e4qggqsck954', 31, '4cc2cafc292b82db', 1, '{"id":"4cc2cafc292b82db","kind":"insert","author":["ai:Writer","agent","4352601f513c4917"],"created_at":1798518920057,"quote":"five","source":"five","text":"","content":" six","status":"accepted","resolved":false,"replies":[],"anchor":["APS43aW11doNXQA=","APS43aW11doNYEE="]}');
INSERT INTO public.marks VALUES ('e4qggqsck954', 32, '09611fd539b28dbf', 0, '{"id":"09611fd539b28dbf","kind":"comment","author":["Zo\u00eb","human","89aa717a836594f5"],"created_at":1798518920084,"quote":"Doomed","source":"Doomed","text":"An orphan","content":"","status":"pending","resolved":false,"replies":[],"anchor":["APS43aW11doNZAA=","APS43aW11doNaUE="]}');
INSERT INTO public.marks VALUES ('e4qggqsck954', 33, 'c91338a4c3a2083f', 0, '{"id":"c91338a4c3a2083f","kind":"delete","author":["Zo\u00eb","human","89aa717a836594f5"],"created_at":1798518920120,"quote":"words","source":"words","text":"","content":"","status":"pending","resolved":false,"replies":[],"anchor":["APS43aW11doNawA=","APS43aW11doNb0E="]}');
INSERT INTO public.marks VALUES ('e4qggqsck954', 34, '54dce4b42cb4053d', 0, '{"id":"54dce4b42cb4053d","kind":"replace","author":["Zo\u00eb","human","89aa717a836594f5"],"created_at":1798518920147,"quote":"Shifting sands","source":"Shifting sands","text":"","content":"Firm ground","status":"pending","resolved":false,"replies":[],"anchor":["APS43aW11doNcgA=","APS43aW11doNf0E="]}');
INSERT INTO public.marks VALUES ('e4qggqsck954', 41, '93d7c83293048b3f', 0, '{"id":"93d7c83293048b3f","kind":"comment","author":["Zo\u00eb","human","89aa717a836594f5"],"created_at":1798518923269,"quote":"Legal","source":"Legal","text":"Only once","content":"","status":"pending","resolved":false,"replies":[],"anchor":["APS43aW11doNhgEA","APS43aW11doNigFB"]}');
INSERT INTO public.marks VALUES ('r9kyqztfpd9p', 2, '9a9faa6f3d2c5a2f', 0, '{"id":"9a9faa6f3d2c5a2f","kind":"comment","author":["Anonymous","human","f84101301fddc0be"],"created_at":1798518923590,"quote":"Stays","source":"Stays","text":"On Stays","content":"","status":"pending","resolved":false,"replies":[],"anchor":["APK6qK2LlKQKAAA=","APK6qK2LlKQKBEE="]}');
INSERT INTO public.marks VALUES ('r9kyqztfpd9p', 3, 'bef0f497e8027efe', 0, '{"id":"bef0f497e8027efe","kind":"comment","author":["Anonymous","human","f84101301fddc0be"],"created_at":1798518923612,"quote":"Goes","source":"Goes","text":"On Goes","content":"","status":"pending","resolved":false,"replies":[],"anchor":["APK6qK2LlKQKDAA=","APK6qK2LlKQKD0E="]}');
INSERT INTO public.marks VALUES ('79rttt4w3tef', 2, 'cbe8efbf2a6fa848', 0, '{"id":"cbe8efbf2a6fa848","kind":"comment","author":["Anonymous","human","e2ee6938513d3db5"],"created_at":1798518923720,"quote":"Stays","source":"Stays","text":"On Stays","content":"","status":"pending","resolved":false,"replies":[],"anchor":["ALyS5sSE/eoKAAA=","ALyS5sSE/eoKBEE="]}');
INSERT INTO public.marks VALUES ('79rttt4w3tef', 3, 'dfda8749236726aa', 0, '{"id":"dfda8749236726aa","kind":"comment","author":["Anonymous","human","e2ee6938513d3db5"],"created_at":1798518923740,"quote":"Goes","source":"Goes","text":"On Goes","content":"","status":"pending","resolved":false,"replies":[],"anchor":["ALyS5sSE/eoKDAA=","ALyS5sSE/eoKD0E="]}');
INSERT INTO public.marks VALUES ('4zw9c37imk53', 4, '11af180fdaec15e1', 0, '{"id":"11af180fdaec15e1","kind":"comment","author":["Anonymous","human","3434e31da65b39f4"],"created_at":1798518923932,"quote":"Stays","source":"Stays","text":"On Stays","content":"","status":"pending","resolved":false,"replies":[],"anchor":["AO6QsY/oqc4FAAA=","AO6QsY/oqc4FBEE="]}');
INSERT INTO public.marks VALUES ('4zw9c37imk53', 4, 'b119aa2da6b872a3', 0, '{"id":"b119aa2da6b872a3","kind":"comment","author":["Anonymous","human","3434e31da65b39f4"],"created_at":1798518923960,"quote":"Goes","source":"Goes","text":"On Goes","content":"","status":"pending","resolved":false,"replies":[],"anchor":["AQhtYXJrZG93bkE=","AQhtYXJrZG93bkE="]}');
INSERT INTO public.marks VALUES ('kgqbjvh884wx', 1, '39073a92fa85eb06', 0, '{"id":"39073a92fa85eb06","kind":"replace","author":["Anonymous","human",""],"created_at":1798518924244,"quote":"red","source":"red","text":"","content":"brown","status":"pending","resolved":false,"replies":[],"anchor":["AO+2gvKryKAOAgA=","AO+2gvKryKAOBEE="]}');
INSERT INTO public.marks VALUES ('kgqbjvh884wx', 1, 'ee84e648d68ebbfe', 0, '{"id":"ee84e648d68ebbfe","kind":"comment","author":["Anonymous","human",""],"created_at":1798518924244,"quote":"fox","source":"fox","text":"Why?","content":"","status":"pending","resolved":false,"replies":[],"anchor":["AO+2gvKryKAOBgA=","AO+2gvKryKAOCEE="]}');
INSERT INTO public.meta VALUES ('schema', '1');
INSERT INTO public.meta VALUES ('signing_key', '717bfa15bd46d75a6736fe4bbf0cc0f9da5c26c8bd8f62f4aa22393ff28e4470');
INSERT INTO public.projections VALUES ('ebw666wamwqd', 3, 1798511716109, '\x785e0ba92c484dd153f04e2d2851f8307f468342496a45891e17006b1508cd', 2700001113);
INSERT INTO public.projections VALUES ('pw2uzcyvbs9n', 4, 1798518919153, '\x785e734c2b492d5228c948554849cc4d4c4fd5e302003cd6060b', 3317381140);
INSERT INTO public.projections VALUES ('e4qggqsck954', 1, 1798518919249, '\x785e458d310ac2401045fb39c587b4923b0862252a7882d19d4d16363bb2190de972010b5b1b4bc939bc8927f0086e67f5dfe7f1f915f69113becfc7447468c3b9e07dfe4cb77fbca009eb1c1c8f0b9cd8bf67f8907bab8996f1dc328e628c86bb8ee1241a17b14b021b14d6661178bde4b2b94a312bd54e1c06cdaeaf511ebd85d4a0e7543a515561230d47a2ad62e09c39d958d30f1a0c3e04', 2755048733);
INSERT INTO public.projections VALUES ('r9kyqztfpd9p', 1, 1798518923557, '\x785e0b2e49ac2c56c8482d4ad55370cf4f2d56482c4facd4e30200624e07bf', 2631620566);
INSERT INTO public.projections VALUES ('79rttt4w3tef', 1, 1798518923676, '\x785e0b2e49ac2c56c8482d4ad55370cf4f2d56482c4facd4e30200624e07bf', 2631620566);
INSERT INTO public.projections VALUES ('4zw9c37imk53', 4, 1798518923980, '\x785e0b2e49ac2c56c8482d4ad5e302001d350411', 21259487);
INSERT INTO public.projections VALUES ('uyh466y8jzfv', 1, 1798518924014, '\x785e535670c92fe6e2f2c9cc4b55f8307f4683427e5eaa1e17004ff80767', 3778168372);
INSERT INTO public.projections VALUES ('r73fvp7zcwak', 1, 1798518924073, '\x785e73cb2c2a2ee1e5f2c9cc4b55c8cf4bd5e30ac9c82c4ae1f5492c2e01007a7108de', 2576089359);
INSERT INTO public.projections VALUES ('4qv39cie4rah', 1, 1798518924132, '\x785e73cb2c2a2ee1f2c9cc4b55c8cf4bd5e302002f9c0535', 1412593048);
INSERT INTO public.projections VALUES ('a9xu9wd8j5nw', 1, 1798518924185, '\x785ef3c9cc4b55c807e20ff36734e87101002f3005ea', 603392953);
INSERT INTO public.projections VALUES ('6n3b5867enjr', 1, 1798518924220, '\x785e734e4c3bbc52e151d31a533d2e0023e50514', 2414441845);
INSERT INTO public.projections VALUES ('kgqbjvh884wx', 1, 1798518924245, '\x785e7354284a4d5148cbafd0e3020014440342', 3862847315);
INSERT INTO public.projections VALUES ('g5d58ph8w6q2', 1, 1798518924274, '\x785ef3cf4b4ed5e30200072701be', 3016518780);
INSERT INTO public.receipts VALUES ('e4qggqsck954', 'b4fb76ba767d4921beb9c934b4ddd7e849b3d225655ad3d11f7fd69adbc68f78', '7e26d08cb28e03f04b2a863d6e81422c97b066d3853543404447e26d986bc768', '{"results":[{}],"eventId":32,"revision":40,"updatedAt":"2026-12-29T04:35:23.228Z"}', 1798518923228);
INSERT INTO public.receipts VALUES ('e4qggqsck954', '39d63f335d55ebbf8ea89d580edc845d3c6afec805f9ba1da8a1aa2cf287bd75', 'd5f62952746aa3581cbe40fe1e91e00f50f28bf45bfde79887224fe13e710b1b', '{"results":[{"markId":"93d7c83293048b3f","line":11}],"eventId":33,"revision":41,"updatedAt":"2026-12-29T04:35:23.269Z"}', 1798518923269);
INSERT INTO public.receipts VALUES ('e4qggqsck954', '389331d1b62c82d8db72615d281700d2698b951cca7daef63d8427ae2b693488', '05d76466a641adb8c0495d69d3a834910ba20122fa6f8a3b77798298b795abeb', '{"id":"c9c03f9e83dd60cf","name":"Final","revision":41,"updatedAt":"2026-12-29T04:35:23.269Z"}', 1798518923294);
INSERT INTO public.receipts VALUES ('', '44ac40b3d970980e9dda548d9179688e1072d3c28dad053cc6614d45233400b1', 'db2c9f8df1a6b7c4e85b9a63520c3e0e3441cfd231086b0d0e4d5263eb5319b6', '{"slug":"g5d58ph8w6q2","docId":"12592d79-1aaa-4654-84c2-684bd9d8240d","createdAt":1798518924273,"links":["a94a48d6f753ec3c","768608b211b6c43e"]}', 1798518924274);
INSERT INTO public.set_aside VALUES ('pw2uzcyvbs9n', 1, 1798511715828, '\x785e63625cffe2fda40353ff7331b42c7e79f16d4343030783b0536a5a7e51aa424946aa424a626e627aaa1e17235c9691912337b1283b25bf3c8f112ecac8c00800db671e64', 3353989421, '1ac26e58112a8ec2', 'snapshots');
INSERT INTO public.set_aside VALUES ('pw2uzcyvbs9n', 1, 1798511715828, '\x', 1, '1ac26e58112a8ec2', 'log');
INSERT INTO public.set_aside VALUES ('pw2uzcyvbs9n', 2, 1798511715841, '\x', 2, '1ac26e58112a8ec2', 'log');
INSERT INTO public.set_aside VALUES ('pw2uzcyvbs9n', 3, 1798511715851, '\x0101becfa4b281d0f20e00c4afe8ef92c095ff0a05afe8ef92c095ff0a0606447572696e6701afe8ef92c095ff0a010006', 0, '1ac26e58112a8ec2', 'log');
INSERT INTO public.set_aside VALUES ('pw2uzcyvbs9n', 1, 1798511715828, '\x785e734a4dcb2f4a5528c948554849cc4d4c4fd5e302004402066c', 1727799419, '1ac26e58112a8ec2', 'projections');
INSERT INTO public.snapshots VALUES ('ebw666wamwqd', 3, 1798511716109, '\x785e6366fcb3665e5353430307032323476e6251764a7e791e23e3bfe71fba77edfcc8ced0029717f04e2d2851f8307f468342496a45891e17d3997b9ffe30311c84ab806bfab088e50858f2fd2216b8207b4865416a8a9e02441b230350114c27230323000793409f', 509772321);
INSERT INTO public.snapshots VALUES ('pw2uzcyvbs9n', 4, 1798518919153, '\x785e63627cf077dec78686060e0646468edcc4a2ec94fcf23c46c68db767b5dd3afd9985a1052e2fe49856925aa4509291aa9092989b989eaac705d7ccc8c0080092261e3a', 2925969067);
INSERT INTO public.snapshots VALUES ('e4qggqsck954', 1, 1798518919249, '\x785e454e3b8a0241149c369207dea16052993b2c8891a8e0099edb3d1f9ce9969ed6c1ac11d30d36dd64a3453cc082a978864904134f60e001ec48a3fa515475c4e378fdfb6f2fbd68d79e7cbbf5be1bed458c69c91af7df1f4f34cb8b65a0df879bff7ac31e4663680bc99b3e3e393d1f9016b67609d147b9cc1973e51819571543aad27108265ac135062eb74a21352b1b3a6b159281319592688c957582b098ba4267a859074d14c718a98c4ba2b141c3d6b2769b84c4ebb210dd8aed429a468b972b22f104a9a055a3', 1712790964);
INSERT INTO public.snapshots VALUES ('r9kyqztfpd9p', 1, 1798518923557, '\x785e6362fcb46bc5daee294bb8185a669edafdb7b1a18183413cb824b1b2582123b528554fc13d3fb55821b13cb1528f8b11ae8291912337b1283b25bf3c8f112ecac8c0080010691e89', 4057487412);
INSERT INTO public.snapshots VALUES ('79rttt4w3tef', 1, 1798518923676, '\x785e6362dc33e9d99196bfafb8185a363eba78a4a1a18183413cb824b1b2582123b528554fc13d3fb55821b13cb1528f8b11ae8291912337b1283b25bf3c8f112ecac8c0080042831f4c', 1729422839);
INSERT INTO public.snapshots VALUES ('4zw9c37imk53', 4, 1798518923980, '\x785e6362fcb772c1afc686060e0646468edcc4a2ec94fcf23c46c6771336f6bf58798e95a1052ecf135c925859ac90915a94aac705d7c6c8c00800cff81b96', 434909464);
INSERT INTO public.snapshots VALUES ('uyh466y8jzfv', 1, 1798518924014, '\x785e6362fc34e1c0b7e686060e0646468edcc4a2ec94fcf23c46c65f2fdbcfcf5bb99d99a1052e2fa6ace0925fccc5e5939997aaf061fe8c0685fcbc543d2eb8018c0c8c00e96d1ef9', 175276426);
INSERT INTO public.snapshots VALUES ('r73fvp7zcwak', 1, 1798518924073, '\x785e6362fcb2e1c2bc8686060e0646468edcc4a2ec94fcf23c46c68bd756ac5abe76050b430b5c5eda2db3a8b88497cb27332f55213f2f558f2b2423b32885d727b1b8046e0a2303230061941fb9', 1171763864);
INSERT INTO public.snapshots VALUES ('4qv39cie4rah', 1, 1798518924132, '\x785e63629cfbe9cbe5a686060e0646468edcc4a2ec94fcf23c46c6cd3b2e2eb9fe6c3133430b5c5ec02db3a8b884cb27332f55213f2f558f0bae959181110049d81d21', 4249108227);
INSERT INTO public.snapshots VALUES ('a9xu9wd8j5nw', 1, 1798518924185, '\x785e63623c70b6715663430307032323476e6251764a7e791e23e385e3f70eeebfd6caced00297e7f7c9cc4b55c807e20ff36734e871c1753232300200f85b1bdc', 2542224188);
INSERT INTO public.snapshots VALUES ('6n3b5867enjr', 1, 1798518924220, '\x785e63623cf0e9f4c2e686060e0646468edcc4a2ec94fcf23c46c663ff363ff9dad4c6ced00297e7714e4c3bbc52e151d31a533d2eb83646064600e0e51c73', 1745883278);
INSERT INTO public.snapshots VALUES ('kgqbjvh884wx', 1, 1798518924245, '\x785e63627cbfade9d3ea130bf8185a6e7e38b8b1a1a1818381db51a1283545212dbf428f8b112ecac8c8919b58949d925f9ec708176564600400d6431ac9', 939583398);
INSERT INTO public.snapshots VALUES ('g5d58ph8w6q2', 1, 1798518924274, '\x785e6362fcdffe7a5e53430307032323476e6251764a7e791e23e3fe27df3e9cbc739689a1052ecfe69f979caac705d7c0c8c008003a3e1985', 3850430249);
INSERT INTO public.versions VALUES ('ebw666wamwqd', '640c85adc389fad5', NULL, 1, 1798511715767, '["Anonymous"]', '\x785ef34e2d2851f8307f468342496a45891e17003b400679');
INSERT INTO public.versions VALUES ('pw2uzcyvbs9n', '9ce6f8cd28eacbf9', NULL, 1, 1798511715828, '["Anonymous"]', '\x785e734a4dcb2f4a5528c948554849cc4d4c4fd5e302004402066c');
INSERT INTO public.versions VALUES ('ebw666wamwqd', '9c73cee70b774c38', NULL, 3, 1798511716109, '["Anonymous"]', '\x785e0ba92c484dd153f04e2d2851f8307f468342496a45891e17006b1508cd');
INSERT INTO public.versions VALUES ('pw2uzcyvbs9n', 'd062f04d01ead46f', NULL, 4, 1798518919153, '["Anonymous"]', '\x785e734c2b492d5228c948554849cc4d4c4fd5e302003cd6060b');
INSERT INTO public.versions VALUES ('e4qggqsck954', '641df8209acb1eb1', NULL, 1, 1798518919249, '["Anonymous"]', '\x785e458d310ac2401045fb39c587b4923b0862252a7882d19d4d16363bb2190de972010b5b1b4bc939bc8927f0086e67f5dfe7f1f915f69113becfc7447468c3b9e07dfe4cb77fbca009eb1c1c8f0b9cd8bf67f8907bab8996f1dc328e628c86bb8ee1241a17b14b021b14d6661178bde4b2b94a312bd54e1c06cdaeaf511ebd85d4a0e7543a515561230d47a2ad62e09c39d958d30f1a0c3e04');
INSERT INTO public.versions VALUES ('e4qggqsck954', '0389f614095c3ac7', NULL, 30, 1798518920057, '["ai:Writer"]', '\x785e458d310ac2401444fb7f8a81b4923b0862254650b0feba7f9385cd6ef8590de972010b5b1b4bc939bc8927f0086e67356f780c5360e739e0fb7c4c44fbc67519eff367bafde38518b05667785ce0ccf63dc33aed5349b4f45dc3384962d4dcb60c233e711655101c8e1552a322b0f1a27973956c5631b6623044357d89fc68930b357a0eb91315053652b327da460cacca218d25fd00fddd3da4');
INSERT INTO public.versions VALUES ('e4qggqsck954', 'f0940008886a6993', NULL, 34, 1798518920169, '["ai:Writer"]', '\x785e458d310ac2401444fb7f8a81b4923b0862254650b0feba7f9385cd6ed8dd18d3e50216b63696927378134fe011dcce6adef018a6c0ceb2c3f7f99888f68de932dee7cf74fbc70bde611d8ce2718133ebf70c6d424c25d1d2760de324895173db3294d8c459544e703856484d1081f67dc89b8b209a6bb62bef5b51187c50b1447ed5c9b81a915dee4445818dd46c89b61e0387c02e8d25fd00031a3f18');
INSERT INTO public.versions VALUES ('e4qggqsck954', '148f9dbbe812942a', NULL, 35, 1798518920204, '["Ann"]', '\x785e458db10dc2301444fb3fc5496e5176a0a142040924ea0ffe8e2d394e643b40ba2c40414b438932079b300123e08eea9eeee9740a5bcf01dfe76322da59d717bccf9fe9f68f17ba8055749ac7054e6cde338c8b2957444bdf5bc65132a3e1b66568f1998ba883607fa8916d1481e9865836674172d762cb8fc92e34481c742a8552584bc39e68d3e1c23172c863453f98683a23');
INSERT INTO public.versions VALUES ('e4qggqsck954', '522af329f38a59f4', 'Draft ✍️', 36, 1798518920233, '["ai:Writer"]', '\x785e458db10dc2301444fb3fc549695176a0a142040924ea0ffe4e2c394ef4ed00e9b200052d0d25ca1c6cc2048c803baa7bbaa7d315d87a0ef83e1f13d1ae717dc6fbfc996eff78a10b58a9333c2e7062fb9e619dc654122d7ddf308e921835b72dc3884f9c451504fb4385d4a8086c3768de9c05d15db3cd3f36b95043c520723031974581b5d4ec89361d2eacca218d25fd0089cb3b7e');
INSERT INTO public.versions VALUES ('e4qggqsck954', '4cec7a1101c8e025', NULL, 37, 1798518923145, '["Ann"]', '\x785e454ebb0dc23014ec3dc549695176a0a142040924ea17fc1c5b729cc8311f77113d052534942873b009133002afa3bad37d745760ed29e0fb7c8c4a6daceb85dea6cf78fdc30b5dc0223a4d79863d99f704e3e2904aa5e6beb7849a13a1a1b62568f689c4a80263bbab906c6486e90e513a47c6e0cee2ca8e492e3488ac3150d0838845812537e4955a7538518c1452167d9b7b49d5598edd2fb0922ed50fc1f54346');
INSERT INTO public.versions VALUES ('e4qggqsck954', '72a09465c0957901', NULL, 38, 1798518923196, '["Gone"]', '\x785e454ebb0dc23014ec3dc549695176a0a142a44824ea97f839b6943891633eee227a0a4a682851e660132660045e4775a7fbe82e43d958ee19dfe76356aab46e147a5b3ef3f50f2f0c1e9be034a5151a32ef05c68529e64aadbbd1126a8e8496fa9ea0b98b2446e119d5be40b48119663804e91c19933b8b2b3b263adf22b0c6445e4f226619b6dc52a7d46ec08942201f93e8551a2555273976bfc04a3a573f51a74410');
INSERT INTO public.versions VALUES ('e4qggqsck954', 'acc22ef9bf75d4b2', NULL, 39, 1798518923228, '["Ann"]', '\x785e454ebb0dc23014ec3dc549695176a0a142040924ea17fc1c5b729cc8311f77113d052534942873b009133002afa3bad37d745760ed29e0fb7c8c4a6daceb85dea6cf78fdc30b5dc0223a4d79863d99f704e3e2904aa5e6beb7849a13a1a1b62568f689c4a80263bbab906c6486e90e513a47c6e0cee2ca8e492e3488ac3150d0838845812537e4955a7538518c1452167d9b7b49d5598edd2fb0922ed50fc1f54346');
INSERT INTO public.versions VALUES ('e4qggqsck954', 'c9c03f9e83dd60cf', 'Final', 41, 1798518923294, '["ai:Writer"]', '\x785e458e3d0ec2301483f79cc25257d43bb030218a4425e6d7e6a589d4a6551a7eb255ec0c8cb030a29e839b70028ec0db986cf9b36467d8b6e4f17d3e26a576d60d626ff367bafee585de63159ca6b4404de63d63e4baf73a576ad90e9650712434d47504cd6d2401856794fb02d1066698fe1060dc9131bab3501932d1f906813546f27a9430cbb0e6865aa5363d4e1402f998242fd320ad2ac9b3fb0556dab9fa0105e7439a');
INSERT INTO public.versions VALUES ('r9kyqztfpd9p', 'f76292b59954ea07', NULL, 1, 1798518923557, '["Anonymous"]', '\x785e0b2e49ac2c56c8482d4ad55370cf4f2d56482c4facd4e30200624e07bf');
INSERT INTO public.versions VALUES ('79rttt4w3tef', 'dd6f775df97f5a29', NULL, 1, 1798518923676, '["Anonymous"]', '\x785e0b2e49ac2c56c8482d4ad55370cf4f2d56482c4facd4e30200624e07bf');
INSERT INTO public.versions VALUES ('4zw9c37imk53', 'aa5295f8c616da67', NULL, 4, 1798518923980, '["Anonymous"]', '\x785e0b2e49ac2c56c8482d4ad5e302001d350411');
INSERT INTO public.versions VALUES ('uyh466y8jzfv', 'b0220e11319666fb', NULL, 1, 1798518924014, '["Anonymous"]', '\x785e535670c92fe6e2f2c9cc4b55f8307f4683427e5eaa1e17004ff80767');
INSERT INTO public.versions VALUES ('r73fvp7zcwak', 'dc1680b258a87f68', NULL, 1, 1798518924073, '["Anonymous"]', '\x785e73cb2c2a2ee1e5f2c9cc4b55c8cf4bd5e30ac9c82c4ae1f5492c2e01007a7108de');
INSERT INTO public.versions VALUES ('4qv39cie4rah', '038b379e3159b4a6', NULL, 1, 1798518924132, '["Anonymous"]', '\x785e73cb2c2a2ee1f2c9cc4b55c8cf4bd5e302002f9c0535');
INSERT INTO public.versions VALUES ('a9xu9wd8j5nw', 'a191a850309d3223', NULL, 1, 1798518924185, '["Anonymous"]', '\x785ef3c9cc4b55c807e20ff36734e87101002f3005ea');
INSERT INTO public.versions VALUES ('6n3b5867enjr', 'c156dc5e4847b60a', NULL, 1, 1798518924220, '["Anonymous"]', '\x785e734e4c3bbc52e151d31a533d2e0023e50514');
INSERT INTO public.versions VALUES ('kgqbjvh884wx', '3d09dbd296eddea9', NULL, 1, 1798518924245, '["Anonymous"]', '\x785e7354284a4d5148cbafd0e3020014440342');
INSERT INTO public.versions VALUES ('g5d58ph8w6q2', 'd1a05e374364e7d0', NULL, 1, 1798518924274, '["Anonymous"]', '\x785ef3cf4b4ed5e30200072701be');
SELECT pg_catalog.setval('public.audit_id_seq', 92, true);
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

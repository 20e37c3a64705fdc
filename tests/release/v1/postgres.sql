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
INSERT INTO public.audit VALUES (1, 'd2gznc6mind5', 1798512190780, 'Anonymous', '70230f6f45c9720b', 'document.create', NULL, 'applied', NULL, '9d8154baea24f983', 0);
INSERT INTO public.audit VALUES (2, 'd2gznc6mind5', 1798512190886, 'Anonymous', '70230f6f45c9720b', 'connection.opened', '40cc1f19909610f0', 'applied', NULL, '9d8154baea24f983', 0);
INSERT INTO public.audit VALUES (3, 'kmkaer2wyt6e', 1798512191024, 'Anonymous', '7bf0556ac2c46d94', 'document.create', NULL, 'applied', NULL, 'f8a6c0514566ba37', 0);
INSERT INTO public.audit VALUES (4, 'kmkaer2wyt6e', 1798512191097, NULL, '7bf0556ac2c46d94', 'comment.add', 'damage', 'applied', NULL, 'f8a6c0514566ba37', 0);
INSERT INTO public.audit VALUES (5, 'kmkaer2wyt6e', 1798512191158, NULL, '7bf0556ac2c46d94', 'text.replace', 'Before', 'applied', NULL, 'f8a6c0514566ba37', 0);
INSERT INTO public.audit VALUES (6, 'kmkaer2wyt6e', 1798519397635, NULL, '7bf0556ac2c46d94', 'comment.add', NULL, 'refused', 'PROJECTION_STALE', 'f8a6c0514566ba37', 0);
INSERT INTO public.audit VALUES (7, 'kmkaer2wyt6e', 1798519397706, NULL, '7bf0556ac2c46d94', 'document.replace', NULL, 'applied', NULL, '2f8c17e2179d1e6e', 1);
INSERT INTO public.audit VALUES (8, 'd2gznc6mind5', 1798519397818, 'Anonymous', '70230f6f45c9720b', 'connection.opened', 'e23ea0b632bbf33d', 'applied', NULL, '9d8154baea24f983', 0);
INSERT INTO public.audit VALUES (9, 'mmk7aadza6ca', 1798519397863, 'Anonymous', '5e4a0e9862a923c1', 'document.create', NULL, 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (10, 'mmk7aadza6ca', 1798519397992, NULL, '5e4a0e9862a923c1', 'link.create', '52aa5d4b1a0ff426', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (11, 'mmk7aadza6ca', 1798519398021, NULL, '5e4a0e9862a923c1', 'link.create', '5d617ace2fabf33d', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (12, 'mmk7aadza6ca', 1798519398077, NULL, '5e4a0e9862a923c1', 'link.create', '7a057533cd87e9af', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (13, 'mmk7aadza6ca', 1798519398109, NULL, '5e4a0e9862a923c1', 'link.create', '017d900cac8fc917', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (14, 'mmk7aadza6ca', 1798519398169, NULL, '5e4a0e9862a923c1', 'link.create', '692a74fc4807b6dd', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (15, 'mmk7aadza6ca', 1798519398221, NULL, '5e4a0e9862a923c1', 'link.create', '62931d789f62dcef', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (16, 'mmk7aadza6ca', 1798519398272, NULL, '5e4a0e9862a923c1', 'link.create', '37f9d386f8f85979', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (17, 'mmk7aadza6ca', 1798519398352, NULL, '5e4a0e9862a923c1', 'link.create', '1d7665aea6898831', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (18, 'mmk7aadza6ca', 1798519398390, NULL, '5e4a0e9862a923c1', 'link.create', '6cf02ad1d8083d9d', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (19, 'mmk7aadza6ca', 1798519398453, 'Zoë', '5d617ace2fabf33d', 'comment.add', '👩‍👩‍👧 on Friday', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (20, 'mmk7aadza6ca', 1798519398521, 'Writer', '37f9d386f8f85979', 'suggestion.add', 'Alpha', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (21, 'mmk7aadza6ca', 1798519398617, 'Writer', '37f9d386f8f85979', 'comment.reply', '👩‍👩‍👧 on Friday', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (22, 'mmk7aadza6ca', 1798519398685, 'Ann', '7a057533cd87e9af', 'comment.reply', '👩‍👩‍👧 on Friday', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (23, 'mmk7aadza6ca', 1798519398739, 'Zoë', '5d617ace2fabf33d', 'comment.reply', 'Alpha', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (24, 'mmk7aadza6ca', 1798519398810, 'Writer', '37f9d386f8f85979', 'comment.add', NULL, 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (25, 'mmk7aadza6ca', 1798519398885, 'Ann', '7a057533cd87e9af', 'comment.add', NULL, 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (26, 'mmk7aadza6ca', 1798519398945, 'Ann', '7a057533cd87e9af', 'comment.resolve', NULL, 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (27, 'mmk7aadza6ca', 1798519399025, 'Ann', '7a057533cd87e9af', 'comment.add', 'café', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (28, 'mmk7aadza6ca', 1798519399123, 'Ann', '7a057533cd87e9af', 'comment.resolve', 'café', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (29, 'mmk7aadza6ca', 1798519399241, 'Ann', '7a057533cd87e9af', 'comment.unresolve', 'café', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (30, 'mmk7aadza6ca', 1798519399305, 'Zoë', '5d617ace2fabf33d', 'suggestion.add', 'gamma', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (31, 'mmk7aadza6ca', 1798519399395, 'Zoë', '5d617ace2fabf33d', 'suggestion.modify', 'gamma', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (32, 'mmk7aadza6ca', 1798519399482, 'Ann', '7a057533cd87e9af', 'suggestion.add', 'delta', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (33, 'mmk7aadza6ca', 1798519399601, 'Writer', '37f9d386f8f85979', 'suggestion.add', 'two', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (34, 'mmk7aadza6ca', 1798519399681, 'Ann', '7a057533cd87e9af', 'suggestion.accept', 'two', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (35, 'mmk7aadza6ca', 1798519399763, 'Writer', '37f9d386f8f85979', 'suggestion.add', 'three', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (36, 'mmk7aadza6ca', 1798519399834, 'Ann', '7a057533cd87e9af', 'suggestion.reject', 'three', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (37, 'mmk7aadza6ca', 1798519399897, 'Writer', '37f9d386f8f85979', 'suggestion.add', 'four', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (38, 'mmk7aadza6ca', 1798519399949, 'Ann', '7a057533cd87e9af', 'suggestion.withdraw', 'four', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (39, 'mmk7aadza6ca', 1798519400013, 'Writer', '37f9d386f8f85979', 'suggestion.add', 'five', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (40, 'mmk7aadza6ca', 1798519400070, 'Zoë', '5d617ace2fabf33d', 'comment.add', 'Doomed', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (41, 'mmk7aadza6ca', 1798519400126, 'Zoë', '5d617ace2fabf33d', 'suggestion.add', 'words', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (42, 'mmk7aadza6ca', 1798519400212, 'Zoë', '5d617ace2fabf33d', 'suggestion.add', 'Shifting sands', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (43, 'mmk7aadza6ca', 1798519400300, 'Ann', '7a057533cd87e9af', 'edit.apply', 'Doomed words. ', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (44, 'mmk7aadza6ca', 1798519400398, 'Writer', '37f9d386f8f85979', 'edit.apply', 'line 9', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (45, 'mmk7aadza6ca', 1798519400456, NULL, '5e4a0e9862a923c1', 'version.create', '0e0fa7c87469b3ba', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (46, 'mmk7aadza6ca', 1798519400494, 'Ann', '7a057533cd87e9af', 'connection.opened', '2bf3c8520cf1389a', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (47, 'mmk7aadza6ca', 1798519402684, NULL, '5e4a0e9862a923c1', 'version.create', '2587bc38a1ba3d2c', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (48, 'mmk7aadza6ca', 1798519402790, 'Gone', '6cf02ad1d8083d9d', 'rewrite.apply', 'Plan', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (49, 'mmk7aadza6ca', 1798519402904, 'Ann', '7a057533cd87e9af', 'version.restore', 'version 2587bc38a1ba3d2c; Scheme', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (50, 'mmk7aadza6ca', 1798519403012, 'Writer', '37f9d386f8f85979', 'text.replace', 'first', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (51, 'mmk7aadza6ca', 1798519403067, 'Zoë', '5d617ace2fabf33d', 'comment.add', 'Legal', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (52, 'mmk7aadza6ca', 1798519403102, 'Ann', '7a057533cd87e9af', 'version.create', '9d1597d130eeb217', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (53, 'mmk7aadza6ca', 1798519403166, 'ai:Writer', '37f9d386f8f85979', 'block.insert', 'line 1', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (54, 'mmk7aadza6ca', 1798519403199, NULL, '5e4a0e9862a923c1', 'document.title', NULL, 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (55, 'mmk7aadza6ca', 1798519403226, 'Writer', '37f9d386f8f85979', 'presence', NULL, 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (56, 'mmk7aadza6ca', 1798519403284, 'Zoë', '5d617ace2fabf33d', 'review.request', NULL, 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (57, 'mmk7aadza6ca', 1798519403320, 'Writer', '37f9d386f8f85979', 'review.finish', NULL, 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (58, 'mmk7aadza6ca', 1798519403358, 'Writer', '37f9d386f8f85979', 'events.ack', NULL, 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (59, 'mmk7aadza6ca', 1798519403401, NULL, '5e4a0e9862a923c1', 'policy.set', 'legal; narrow', 'applied', NULL, 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (60, 'mmk7aadza6ca', 1798519403447, 'Writer', '37f9d386f8f85979', 'text.replace', 'No w', 'refused', 'POLICY_DENIED', 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (61, 'mmk7aadza6ca', 1798519403504, 'Zoë', '5d617ace2fabf33d', 'text.replace', NULL, 'refused', 'FORBIDDEN', 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (63, 'mmk7aadza6ca', 1798519403594, NULL, '5e4a0e9862a923c1', 'link.change', '1d7665aea6898831', 'applied', NULL, 'bd899fd7279e7f34', 1);
INSERT INTO public.audit VALUES (64, 'mmk7aadza6ca', 1798519403648, NULL, '5e4a0e9862a923c1', 'link.revoke', '6cf02ad1d8083d9d', 'applied', NULL, 'bd899fd7279e7f34', 2);
INSERT INTO public.audit VALUES (65, 'mmk7aadza6ca', 1798519403693, NULL, '5e4a0e9862a923c1', 'sessions.reset', NULL, 'applied', NULL, 'bd899fd7279e7f34', 3);
INSERT INTO public.audit VALUES (67, 'rk6jmjx7cdyp', 1798519403972, NULL, 'b44cbd5ba1fd0b52', 'comment.add', 'Stays', 'applied', NULL, 'a8c7c6cf319284f5', 0);
INSERT INTO public.audit VALUES (68, 'rk6jmjx7cdyp', 1798519404040, NULL, 'b44cbd5ba1fd0b52', 'comment.add', 'Goes', 'applied', NULL, 'a8c7c6cf319284f5', 0);
INSERT INTO public.audit VALUES (69, 'rk6jmjx7cdyp', 1798519404104, NULL, 'b44cbd5ba1fd0b52', 'document.pause', NULL, 'applied', NULL, 'a8c7c6cf319284f5', 1);
INSERT INTO public.audit VALUES (70, 'rk6jmjx7cdyp', 1798519404146, NULL, 'b44cbd5ba1fd0b52', 'document.resume', NULL, 'applied', NULL, 'a8c7c6cf319284f5', 2);
INSERT INTO public.audit VALUES (71, 'rk6jmjx7cdyp', 1798519404199, NULL, 'b44cbd5ba1fd0b52', 'document.pause', NULL, 'applied', NULL, 'a8c7c6cf319284f5', 3);
INSERT INTO public.audit VALUES (73, 's78qt5gnk4ss', 1798519404406, NULL, '714058d602148c31', 'comment.add', 'Stays', 'applied', NULL, '6b1e54c254ba1840', 0);
INSERT INTO public.audit VALUES (74, 's78qt5gnk4ss', 1798519404474, NULL, '714058d602148c31', 'comment.add', 'Goes', 'applied', NULL, '6b1e54c254ba1840', 0);
INSERT INTO public.audit VALUES (75, 's78qt5gnk4ss', 1798519404545, NULL, '714058d602148c31', 'document.revoke', NULL, 'applied', NULL, '6b1e54c254ba1840', 1);
INSERT INTO public.audit VALUES (77, 'smeiahk4bd35', 1798519404723, NULL, 'fc2d6d2d25b081d1', 'comment.add', 'Stays', 'applied', NULL, '17d586e61c057ae6', 0);
INSERT INTO public.audit VALUES (78, 'smeiahk4bd35', 1798519404798, NULL, 'fc2d6d2d25b081d1', 'comment.add', 'Goes', 'applied', NULL, '17d586e61c057ae6', 0);
INSERT INTO public.audit VALUES (79, 'smeiahk4bd35', 1798519404865, NULL, 'fc2d6d2d25b081d1', 'document.delete', NULL, 'applied', NULL, '17d586e61c057ae6', 1);
INSERT INTO public.audit VALUES (81, 'hx46c87xhqp8', 1798519405090, NULL, '999fe27f44078c91', 'comment.add', 'Stays', 'applied', NULL, 'f42095710bf15c3b', 0);
INSERT INTO public.audit VALUES (82, 'hx46c87xhqp8', 1798519405163, NULL, '999fe27f44078c91', 'comment.add', 'Goes', 'applied', NULL, 'f42095710bf15c3b', 0);
INSERT INTO public.audit VALUES (83, 'hx46c87xhqp8', 1798519405241, NULL, '999fe27f44078c91', 'document.replace', NULL, 'applied', NULL, '790a28dce1e10996', 1);
INSERT INTO public.audit VALUES (85, 'mrwjyyx2afvq', 1798519405485, NULL, '752dede1762d3e05', 'text.replace', 'one', 'applied', NULL, 'a644b0873a62d809', 0);
INSERT INTO public.audit VALUES (87, 'c5nneagf38j9', 1798519405662, NULL, '1c8406e3ed11e1ce', 'text.replace', 'one', 'applied', NULL, '495ba4353b431200', 0);
INSERT INTO public.audit VALUES (89, 'ximz8wtex3k3', 1798519405796, NULL, 'cb06194486cdd047', 'text.replace', 'one', 'applied', NULL, '51b645bff2cd6630', 0);
INSERT INTO public.audit VALUES (91, '5csjb8jvvdn7', 1798519405992, NULL, '043c026799fa9d1f', 'text.replace', 'one', 'applied', NULL, 'c8b64775a89f4b38', 0);
INSERT INTO public.audit VALUES (62, 'mmk7aadza6ca', 1798519403567, NULL, NULL, 'comment.add', NULL, 'refused', 'UNAUTHORIZED', 'bd899fd7279e7f34', 0);
INSERT INTO public.audit VALUES (66, 'rk6jmjx7cdyp', 1798519403773, 'Anonymous', 'b44cbd5ba1fd0b52', 'document.create', NULL, 'applied', NULL, 'a8c7c6cf319284f5', 0);
INSERT INTO public.audit VALUES (90, '5csjb8jvvdn7', 1798519405840, 'Anonymous', '043c026799fa9d1f', 'document.create', NULL, 'applied', NULL, 'c8b64775a89f4b38', 0);
INSERT INTO public.audit VALUES (92, 'jw8rjiu6qnx3', 1798519406079, 'Anonymous', 'b338cb9ac40bc4bc', 'document.create', NULL, 'applied', NULL, '0ebfbbd87ca9de7a', 0);
INSERT INTO public.audit VALUES (72, 's78qt5gnk4ss', 1798519404257, 'Anonymous', '714058d602148c31', 'document.create', NULL, 'applied', NULL, '6b1e54c254ba1840', 0);
INSERT INTO public.audit VALUES (76, 'smeiahk4bd35', 1798519404597, 'Anonymous', 'fc2d6d2d25b081d1', 'document.create', NULL, 'applied', NULL, '17d586e61c057ae6', 0);
INSERT INTO public.audit VALUES (80, 'hx46c87xhqp8', 1798519404951, 'Anonymous', '999fe27f44078c91', 'document.create', NULL, 'applied', NULL, 'f42095710bf15c3b', 0);
INSERT INTO public.audit VALUES (84, 'mrwjyyx2afvq', 1798519405340, 'Anonymous', '752dede1762d3e05', 'document.create', NULL, 'applied', NULL, 'a644b0873a62d809', 0);
INSERT INTO public.audit VALUES (86, 'c5nneagf38j9', 1798519405541, 'Anonymous', '1c8406e3ed11e1ce', 'document.create', NULL, 'applied', NULL, '495ba4353b431200', 0);
INSERT INTO public.audit VALUES (88, 'ximz8wtex3k3', 1798519405690, 'Anonymous', 'cb06194486cdd047', 'document.create', NULL, 'applied', NULL, '51b645bff2cd6630', 0);
INSERT INTO public.audit VALUES (93, 'qdwv8dmr8kii', 1798519406216, 'Anonymous', '8df18eea8cf63d47', 'document.create', NULL, 'applied', NULL, '6d32c21dd01d24ec', 0);
INSERT INTO public.audit VALUES (94, 'jxysm6e7ks4y', 1798519406325, 'Anonymous', '24ae61cbfc8965bc', 'document.create', NULL, 'applied', NULL, '1a4ce0a2732e3f5f', 0);
INSERT INTO public.authors VALUES ('d2gznc6mind5', 1, 7214573007662579, 0, 'Anonymous', 'human', '70230f6f45c9720b');
INSERT INTO public.authors VALUES ('d2gznc6mind5', 2, 117335028, 0, 'Anonymous', 'human', '70230f6f45c9720b');
INSERT INTO public.authors VALUES ('kmkaer2wyt6e', 4, 1331442228823683, 0, 'Anonymous', 'human', '7bf0556ac2c46d94');
INSERT INTO public.authors VALUES ('d2gznc6mind5', 4, 2385599919, 0, 'Anonymous', 'human', '70230f6f45c9720b');
INSERT INTO public.authors VALUES ('mmk7aadza6ca', 1, 579404723405859, 0, 'Anonymous', 'human', '5e4a0e9862a923c1');
INSERT INTO public.authors VALUES ('mmk7aadza6ca', 26, 8054544025677672, 0, 'ai:Writer', 'agent', '37f9d386f8f85979');
INSERT INTO public.authors VALUES ('mmk7aadza6ca', 37, 1153846839, 0, 'Ann', 'human', '7a057533cd87e9af');
INSERT INTO public.authors VALUES ('mmk7aadza6ca', 38, 8054544025677672, 11, 'Gone', 'human', '6cf02ad1d8083d9d');
INSERT INTO public.authors VALUES ('mmk7aadza6ca', 39, 8054544025677672, 17, 'Ann', 'human', '7a057533cd87e9af');
INSERT INTO public.authors VALUES ('mmk7aadza6ca', 40, 8054544025677672, 21, 'ai:Writer', 'agent', '37f9d386f8f85979');
INSERT INTO public.authors VALUES ('rk6jmjx7cdyp', 1, 2267778627218467, 0, 'Anonymous', 'human', 'b44cbd5ba1fd0b52');
INSERT INTO public.authors VALUES ('s78qt5gnk4ss', 1, 8173431832110728, 0, 'Anonymous', 'human', '714058d602148c31');
INSERT INTO public.authors VALUES ('hx46c87xhqp8', 4, 8668140104127006, 0, 'Anonymous', 'human', '999fe27f44078c91');
INSERT INTO public.authors VALUES ('mrwjyyx2afvq', 1, 4524701029605931, 0, 'Anonymous', 'human', '752dede1762d3e05');
INSERT INTO public.authors VALUES ('mrwjyyx2afvq', 2, 323608661586811, 0, 'Anonymous', 'human', '752dede1762d3e05');
INSERT INTO public.authors VALUES ('c5nneagf38j9', 1, 6677237254838393, 0, 'Anonymous', 'human', '1c8406e3ed11e1ce');
INSERT INTO public.authors VALUES ('c5nneagf38j9', 2, 5070646450080581, 0, 'Anonymous', 'human', '1c8406e3ed11e1ce');
INSERT INTO public.authors VALUES ('ximz8wtex3k3', 1, 7352333693967486, 0, 'Anonymous', 'human', 'cb06194486cdd047');
INSERT INTO public.authors VALUES ('ximz8wtex3k3', 2, 5565820523123502, 0, 'Anonymous', 'human', 'cb06194486cdd047');
INSERT INTO public.authors VALUES ('5csjb8jvvdn7', 1, 7191639718660106, 0, 'Anonymous', 'human', '043c026799fa9d1f');
INSERT INTO public.authors VALUES ('5csjb8jvvdn7', 2, 2670267024268573, 0, 'Anonymous', 'human', '043c026799fa9d1f');
INSERT INTO public.authors VALUES ('jw8rjiu6qnx3', 1, 219925412368340, 0, 'Anonymous', 'human', 'b338cb9ac40bc4bc');
INSERT INTO public.authors VALUES ('qdwv8dmr8kii', 1, 1900502264892840, 0, 'Anonymous', 'human', '8df18eea8cf63d47');
INSERT INTO public.authors VALUES ('jxysm6e7ks4y', 1, 3066357819286419, 0, 'Anonymous', 'human', '24ae61cbfc8965bc');
INSERT INTO public.documents VALUES ('hx46c87xhqp8', '621dc287-d62e-4924-b52f-92f51f0bce54', 'replaced', 'ACTIVE', '790a28dce1e10996', 1, 5, 4, 4, 4, 1798519404951, 1798519405239, 1798519405239, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.documents VALUES ('mrwjyyx2afvq', 'c611e9fa-6614-4cca-b1c2-025b9594c012', 'crlf with a bom', 'ACTIVE', 'a644b0873a62d809', 0, 2, 2, 1, 2, 1798519405340, 1798519405476, 1798519405476, '{"encoding":"utf-8","bom":true,"eol":"\r\n"}', '[]', '["Anonymous"]');
INSERT INTO public.documents VALUES ('c5nneagf38j9', '888b5129-eee5-4067-9a31-e397d180198c', 'mixed line ends', 'ACTIVE', '495ba4353b431200', 0, 2, 2, 1, 2, 1798519405541, 1798519405660, 1798519405660, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '["Anonymous"]');
INSERT INTO public.documents VALUES ('kmkaer2wyt6e', '93740a03-cc39-4a45-95bf-2afa9c3f23b9', 'healed', 'ACTIVE', '2f8c17e2179d1e6e', 1, 5, 4, 4, 4, 1798512191024, 1798519397704, 1798519397704, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.documents VALUES ('ximz8wtex3k3', '51ed0b4b-c943-4a98-bbca-5710e856994e', 'cr', 'ACTIVE', '51b645bff2cd6630', 0, 2, 2, 1, 2, 1798519405690, 1798519405794, 1798519405794, '{"encoding":"utf-8","bom":false,"eol":"\r"}', '[]', '["Anonymous"]');
INSERT INTO public.documents VALUES ('mmk7aadza6ca', 'a94ef671-d295-4bb0-993b-b80840af9048', 'It''s a "plan" 🚀', 'ACTIVE', 'bd899fd7279e7f34', 3, 47, 42, 1, 38, 1798519397863, 1798519403693, 1798519403151, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[{"id":"legal","section":"Legal"},{"id":"narrow","ops":["edit.apply"],"contains":"Ship","links":["37f9d386f8f85979"]}]', '["ai:Writer"]');
INSERT INTO public.documents VALUES ('5csjb8jvvdn7', 'f35e84c3-73f1-4665-8302-dca6d413ef09', 'utf-16', 'ACTIVE', 'c8b64775a89f4b38', 0, 2, 2, 1, 2, 1798519405840, 1798519405981, 1798519405981, '{"encoding":"utf-16le","bom":true,"eol":"\r\n"}', '[]', '["Anonymous"]');
INSERT INTO public.documents VALUES ('jw8rjiu6qnx3', '8eb23fb4-26d5-4f87-b2be-3fc3aca8b22a', 'windows-1252', 'ACTIVE', '0ebfbbd87ca9de7a', 0, 1, 1, 1, 1, 1798519406079, 1798519406079, 1798519406079, '{"encoding":"windows-1252","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.documents VALUES ('qdwv8dmr8kii', 'f9dddc8b-cf32-49a4-b666-857cdb4d6076', 'imported', 'ACTIVE', '6d32c21dd01d24ec', 0, 1, 1, 1, 1, 1798519406216, 1798519406217, 1798519406217, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.documents VALUES ('rk6jmjx7cdyp', '3b71ad70-28d7-482f-a884-31ef1f2be4d6', 'paused', 'PAUSED', 'a8c7c6cf319284f5', 3, 6, 1, 1, 6, 1798519403773, 1798519404199, 1798519403773, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.documents VALUES ('jxysm6e7ks4y', '0cee6f82-dcda-4619-8d88-e1adb5489ff2', 'Untitled', 'ACTIVE', '1a4ce0a2732e3f5f', 0, 1, 1, 1, 1, 1798519406325, 1798519406325, 1798519406325, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.documents VALUES ('d2gznc6mind5', '60ddd688-9ce0-48c8-aa93-ab30cb75a021', 'compacted', 'ACTIVE', '9d8154baea24f983', 0, 4, 4, 1, 3, 1798512190780, 1798519397832, 1798519397832, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '["Anonymous"]');
INSERT INTO public.documents VALUES ('s78qt5gnk4ss', 'd3e3d5a2-ca4d-4e81-af85-9affe95c8972', 'revoked', 'REVOKED', '6b1e54c254ba1840', 1, 4, 1, 1, 4, 1798519404257, 1798519404545, 1798519404258, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.documents VALUES ('smeiahk4bd35', 'e63f0cd3-6672-4398-ab0d-f3f2baef820c', '', 'DELETED', '17d586e61c057ae6', 1, 4, 1, 1, 4, 1798519404597, 1798519404864, 1798519404597, '{"encoding":"utf-8","bom":false,"eol":"\n"}', '[]', '[]');
INSERT INTO public.events VALUES ('d2gznc6mind5', 1, 'document.created', '{"title":"compacted"}', 'Anonymous', 1798512190781, NULL, NULL);
INSERT INTO public.events VALUES ('kmkaer2wyt6e', 1, 'document.created', '{"title":"healed"}', 'Anonymous', 1798512191025, NULL, NULL);
INSERT INTO public.events VALUES ('kmkaer2wyt6e', 2, 'comment.added', '{"markId":"97f748ad191688e6","quote":"damage","text":"Carried over","by":"Anonymous"}', 'Anonymous', 1798512191096, NULL, NULL);
INSERT INTO public.events VALUES ('kmkaer2wyt6e', 3, 'agent.edit', '{"operations":[{"type":"text.replace"}],"by":"Anonymous"}', 'Anonymous', 1798512191150, NULL, NULL);
INSERT INTO public.events VALUES ('d2gznc6mind5', 2, 'document.edited', '{"by":["Anonymous"],"revision":3}', 'Anonymous', 1798512191396, NULL, NULL);
INSERT INTO public.events VALUES ('kmkaer2wyt6e', 4, 'document.replaced', '{"run":"2f8c17e2179d1e6e"}', 'Anonymous', 1798519397704, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 4, 'comment.replied', '{"markId":"ef97c98d5f36ce80","text":"A reply \ud83d\udc4d","by":"ai:Writer"}', 'ai:Writer', 1798519398616, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 5, 'comment.replied', '{"markId":"ef97c98d5f36ce80","text":"A reply \ud83d\udc4d","by":"Ann"}', 'Ann', 1798519398684, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 6, 'comment.replied', '{"markId":"7cfa478a577cc963","text":"A reply \ud83d\udc4d","by":"Zo\u00eb"}', 'Zoë', 1798519398738, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 7, 'comment.added', '{"markId":"e9a49bd29dc3b70c","quote":"","text":"On the whole document","by":"ai:Writer"}', 'ai:Writer', 1798519398810, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 8, 'comment.added', '{"markId":"a30b32f86be4a0d8","quote":"","text":"Done","by":"Ann"}', 'Ann', 1798519398884, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 9, 'comment.resolved', '{"markId":"a30b32f86be4a0d8","by":"Ann"}', 'Ann', 1798519398944, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 10, 'comment.added', '{"markId":"b31db9da0c086a16","quote":"caf\u00e9","text":"Reopened","by":"Ann"}', 'Ann', 1798519399024, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 11, 'comment.resolved', '{"markId":"b31db9da0c086a16","by":"Ann"}', 'Ann', 1798519399122, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 12, 'comment.unresolved', '{"markId":"b31db9da0c086a16","by":"Ann"}', 'Ann', 1798519399240, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 13, 'suggestion.insert.added', '{"markId":"3107f4ead97a6752","quote":"gamma","content":" ray","by":"Zo\u00eb"}', 'Zoë', 1798519399304, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 14, 'suggestion.modified', '{"markId":"3107f4ead97a6752","quote":"gamma","content":" rays","by":"Zo\u00eb"}', 'Zoë', 1798519399395, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 15, 'suggestion.delete.added', '{"markId":"b4c56b8ec7b4def1","quote":"delta","content":"","by":"Ann"}', 'Ann', 1798519399482, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 16, 'suggestion.replace.added', '{"markId":"be1eed2f0b0d1ebc","quote":"two","content":"TWO","by":"ai:Writer"}', 'ai:Writer', 1798519399600, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 17, 'suggestion.accepted', '{"markId":"be1eed2f0b0d1ebc","status":"accepted","by":"Ann"}', 'Ann', 1798519399680, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 18, 'suggestion.replace.added', '{"markId":"e65d9226d047f988","quote":"three","content":"THREE","by":"ai:Writer"}', 'ai:Writer', 1798519399760, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 19, 'suggestion.rejected', '{"markId":"e65d9226d047f988","status":"rejected","by":"Ann"}', 'Ann', 1798519399833, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 20, 'suggestion.replace.added', '{"markId":"aafefb8cf3f25c49","quote":"four","content":"FOUR","by":"ai:Writer"}', 'ai:Writer', 1798519399896, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 21, 'suggestion.rejected', '{"markId":"aafefb8cf3f25c49","status":"rejected","by":"Ann"}', 'Ann', 1798519399948, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 22, 'suggestion.insert.added', '{"markId":"5d8ed80c16c6dde6","quote":"five","content":" six","by":"ai:Writer"}', 'ai:Writer', 1798519400002, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 23, 'suggestion.accepted', '{"markId":"5d8ed80c16c6dde6","status":"accepted","by":"ai:Writer"}', 'ai:Writer', 1798519400002, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 24, 'comment.added', '{"markId":"5b1cbd2b2d82e1cb","quote":"Doomed","text":"An orphan","by":"Zo\u00eb"}', 'Zoë', 1798519400069, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 25, 'suggestion.delete.added', '{"markId":"2d01867683146bce","quote":"words","content":"","by":"Zo\u00eb"}', 'Zoë', 1798519400126, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 26, 'suggestion.replace.added', '{"markId":"1c8af2d341e7cef3","quote":"Shifting sands","content":"Firm ground","by":"Zo\u00eb"}', 'Zoë', 1798519400211, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 27, 'agent.edit', '{"operations":[{"type":"edit.apply"}],"by":"Ann"}', 'Ann', 1798519400288, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 28, 'agent.edit', '{"operations":[{"type":"edit.apply"}],"by":"ai:Writer"}', 'ai:Writer', 1798519400385, NULL, NULL);
INSERT INTO public.events VALUES ('d2gznc6mind5', 3, 'document.edited', '{"by":["Anonymous"],"revision":4}', 'Anonymous', 1798519400636, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 29, 'document.edited', '{"by":["Ann"],"revision":37}', 'Ann', 1798519402564, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 30, 'document.rewritten', '{"mode":"changes","by":"Gone"}', 'Gone', 1798519402789, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 31, 'document.restored', '{"by":"Ann"}', 'Ann', 1798519402867, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 32, 'agent.edit', '{"operations":[{"type":"text.replace"}],"by":"ai:Writer"}', 'ai:Writer', 1798519402993, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 33, 'comment.added', '{"markId":"d113d9a06d159b92","quote":"Legal","text":"Only once","by":"Zo\u00eb"}', 'Zoë', 1798519403065, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 34, 'agent.edit.v2', '{"operations":[{"type":"block.insert"}],"by":"ai:Writer"}', 'ai:Writer', 1798519403151, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 35, 'document.title.updated', '{"title":"It''s a \"plan\" \ud83d\ude80"}', 'Anonymous', 1798519403199, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 36, 'agent.presence', '{"id":"ai:Writer","name":"Writer","status":"reading","details":"Legal","at":"2026-12-29T04:43:23.225Z"}', 'ai:Writer', 1798519403225, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 37, 'review.requested', '{"text":"Please look","by":"Zo\u00eb"}', 'Zoë', 1798519403250, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 38, 'review.finished', '{"text":"Looked","by":"ai:Writer"}', 'ai:Writer', 1798519403316, NULL, NULL);
INSERT INTO public.events VALUES ('mmk7aadza6ca', 1, 'document.created', '{"title":"review"}', 'Anonymous', 1798519397864, 1798519403351, 'ai:Writer');
INSERT INTO public.events VALUES ('mmk7aadza6ca', 2, 'comment.added', '{"markId":"ef97c98d5f36ce80","quote":"\ud83d\udc69\u200d\ud83d\udc69\u200d\ud83d\udc67 on Friday","text":"Sure? \ud83e\udd14\nIt''s soon.","by":"Zo\u00eb"}', 'Zoë', 1798519398452, 1798519403351, 'ai:Writer');
INSERT INTO public.events VALUES ('mmk7aadza6ca', 3, 'suggestion.replace.added', '{"markId":"7cfa478a577cc963","quote":"Alpha","content":"\u00c5lpha","by":"ai:Writer"}', 'ai:Writer', 1798519398520, 1798519403351, 'ai:Writer');
INSERT INTO public.events VALUES ('rk6jmjx7cdyp', 1, 'document.created', '{"title":"paused"}', 'Anonymous', 1798519403773, NULL, NULL);
INSERT INTO public.events VALUES ('rk6jmjx7cdyp', 2, 'comment.added', '{"markId":"f740a8898f74f63d","quote":"Stays","text":"On Stays","by":"Anonymous"}', 'Anonymous', 1798519403971, NULL, NULL);
INSERT INTO public.events VALUES ('rk6jmjx7cdyp', 3, 'comment.added', '{"markId":"38fba7578cd520ef","quote":"Goes","text":"On Goes","by":"Anonymous"}', 'Anonymous', 1798519404037, NULL, NULL);
INSERT INTO public.events VALUES ('rk6jmjx7cdyp', 4, 'document.paused', '{}', 'Anonymous', 1798519404104, NULL, NULL);
INSERT INTO public.events VALUES ('rk6jmjx7cdyp', 5, 'document.resumed', '{}', 'Anonymous', 1798519404145, NULL, NULL);
INSERT INTO public.events VALUES ('rk6jmjx7cdyp', 6, 'document.paused', '{}', 'Anonymous', 1798519404199, NULL, NULL);
INSERT INTO public.events VALUES ('s78qt5gnk4ss', 1, 'document.created', '{"title":"revoked"}', 'Anonymous', 1798519404258, NULL, NULL);
INSERT INTO public.events VALUES ('s78qt5gnk4ss', 2, 'comment.added', '{"markId":"7454de7431e0c60b","quote":"Stays","text":"On Stays","by":"Anonymous"}', 'Anonymous', 1798519404405, NULL, NULL);
INSERT INTO public.events VALUES ('s78qt5gnk4ss', 3, 'comment.added', '{"markId":"89556590393bb92b","quote":"Goes","text":"On Goes","by":"Anonymous"}', 'Anonymous', 1798519404473, NULL, NULL);
INSERT INTO public.events VALUES ('s78qt5gnk4ss', 4, 'document.revoked', '{}', 'Anonymous', 1798519404545, NULL, NULL);
INSERT INTO public.events VALUES ('mrwjyyx2afvq', 1, 'document.created', '{"title":"crlf with a bom"}', 'Anonymous', 1798519405341, NULL, NULL);
INSERT INTO public.events VALUES ('c5nneagf38j9', 1, 'document.created', '{"title":"mixed line ends"}', 'Anonymous', 1798519405541, NULL, NULL);
INSERT INTO public.events VALUES ('ximz8wtex3k3', 1, 'document.created', '{"title":"cr"}', 'Anonymous', 1798519405691, NULL, NULL);
INSERT INTO public.events VALUES ('qdwv8dmr8kii', 1, 'document.created', '{"title":"imported"}', 'Anonymous', 1798519406217, NULL, NULL);
INSERT INTO public.events VALUES ('jxysm6e7ks4y', 1, 'document.created', '{"title":"Untitled"}', 'Anonymous', 1798519406325, NULL, NULL);
INSERT INTO public.events VALUES ('smeiahk4bd35', 4, 'document.deleted', '{}', 'Anonymous', 1798519404864, NULL, NULL);
INSERT INTO public.events VALUES ('hx46c87xhqp8', 4, 'document.replaced', '{"run":"790a28dce1e10996"}', 'Anonymous', 1798519405239, NULL, NULL);
INSERT INTO public.events VALUES ('mrwjyyx2afvq', 2, 'agent.edit', '{"operations":[{"type":"text.replace"}],"by":"Anonymous"}', 'Anonymous', 1798519405476, NULL, NULL);
INSERT INTO public.events VALUES ('c5nneagf38j9', 2, 'agent.edit', '{"operations":[{"type":"text.replace"}],"by":"Anonymous"}', 'Anonymous', 1798519405660, NULL, NULL);
INSERT INTO public.events VALUES ('ximz8wtex3k3', 2, 'agent.edit', '{"operations":[{"type":"text.replace"}],"by":"Anonymous"}', 'Anonymous', 1798519405794, NULL, NULL);
INSERT INTO public.events VALUES ('5csjb8jvvdn7', 2, 'agent.edit', '{"operations":[{"type":"text.replace"}],"by":"Anonymous"}', 'Anonymous', 1798519405981, NULL, NULL);
INSERT INTO public.events VALUES ('5csjb8jvvdn7', 1, 'document.created', '{"title":"utf-16"}', 'Anonymous', 1798519405841, NULL, NULL);
INSERT INTO public.events VALUES ('jw8rjiu6qnx3', 1, 'document.created', '{"title":"windows-1252"}', 'Anonymous', 1798519406079, NULL, NULL);
INSERT INTO public.last_commits VALUES (6245729673857310148, 20, '2026-12-29 04:43:26.452283+00');
INSERT INTO public.last_commits VALUES (5703042252015271264, 7, '2026-12-29 04:43:11.376919+00');
INSERT INTO public.last_commits VALUES (930925992415562243, 5, '2026-12-29 04:43:11.393796+00');
INSERT INTO public.last_commits VALUES (1567207720119335266, 40, '2026-12-29 04:43:20.52029+00');
INSERT INTO public.last_commits VALUES (7170541344183848612, 38, '2026-12-29 04:43:25.969004+00');
INSERT INTO public.last_commits VALUES (8662625173645707714, 34, '2026-12-29 04:43:26.210819+00');
INSERT INTO public.links VALUES ('d2gznc6mind5', 1, '70230f6f45c9720b', '94340a8e236506457abdf7b5b5b54a7a9a0af7c4dc6266020585d1baf76e646d', 'owner', NULL, 'human', 1798512190780, 0);
INSERT INTO public.links VALUES ('d2gznc6mind5', 1, '48a3228182c92581', '3f81cb275312164ed7a7f64d87130eae68e334dc0676293b81d1d64822ab32e5', 'editor', NULL, 'human', 1798512190780, 0);
INSERT INTO public.links VALUES ('kmkaer2wyt6e', 1, '7bf0556ac2c46d94', '90d6d9c27bf3c6465a382517cff2fae97457fd84b527e8516327c115d2908e99', 'owner', NULL, 'human', 1798512191024, 0);
INSERT INTO public.links VALUES ('kmkaer2wyt6e', 1, '8d4a40cf19e2df25', 'fad7363042c081c6e33fa015bbd61e850a6fe308f523dd92e65aea88fa314187', 'editor', NULL, 'human', 1798512191024, 0);
INSERT INTO public.links VALUES ('mmk7aadza6ca', 1, '5e4a0e9862a923c1', '5f63e2a9ea0cc44d20d368812e8b2fe47d53ef318e8c7ffa0661263c76caa85f', 'owner', NULL, 'human', 1798519397863, 0);
INSERT INTO public.links VALUES ('mmk7aadza6ca', 1, 'd4d7fc59821b2759', '2217157dc0adb8c6b33894e91f0f83ada558dc1d57063c1f1f041564a54367d6', 'editor', NULL, 'human', 1798519397863, 0);
INSERT INTO public.links VALUES ('mmk7aadza6ca', 2, '52aa5d4b1a0ff426', 'd8ddc59e951c15cff921510085f4f5793eb4f4c1d16eb33beace7e56fa4b86e1', 'viewer', NULL, 'human', 1798519397992, 0);
INSERT INTO public.links VALUES ('mmk7aadza6ca', 3, '5d617ace2fabf33d', '217134ad4deeffc5126a037c83bb2176ace17a62c92230513defabc1e60b7069', 'commenter', 'Zoë', 'human', 1798519398021, 0);
INSERT INTO public.links VALUES ('mmk7aadza6ca', 4, '7a057533cd87e9af', 'ded5ee7bce1a556dcdd177aa157c1ee013c86cace36019ee94ae11e8efbcc852', 'editor', 'Ann', 'human', 1798519398077, 0);
INSERT INTO public.links VALUES ('mmk7aadza6ca', 5, '017d900cac8fc917', 'cea3ec97e69c52e75b43151666c0430b626d54b3320dae734b4791ae9885ffd9', 'owner', NULL, 'human', 1798519398109, 0);
INSERT INTO public.links VALUES ('mmk7aadza6ca', 6, '692a74fc4807b6dd', '7b8575a17e319d94cfcbfebadbba7d563b99a27e144d471d9ad7ae50a4ec288b', 'viewer', 'Reader', 'agent', 1798519398168, 0);
INSERT INTO public.links VALUES ('mmk7aadza6ca', 7, '62931d789f62dcef', 'e5b2491ebdcb1c4f9aa44d26f93653f86f3a222b16795e670fd3b67d3c79b6c5', 'commenter', 'Critic', 'agent', 1798519398220, 0);
INSERT INTO public.links VALUES ('mmk7aadza6ca', 8, '37f9d386f8f85979', 'baf76c3ae637c903a10801db9899af491575606cff17c70ad82f8ef8e6bc22b2', 'editor', 'Writer', 'agent', 1798519398272, 0);
INSERT INTO public.links VALUES ('mmk7aadza6ca', 45, '1d7665aea6898831', '2f0f731834acd41d79535beffc09025b73fc61b1b415e1fc7800dbdf1477c116', 'viewer', NULL, 'human', 1798519398352, 0);
INSERT INTO public.links VALUES ('mmk7aadza6ca', 46, '6cf02ad1d8083d9d', '6d1e2f5e91848e66807152a8290499cf422e04f58943a2dff95cbcb73f41774e', 'editor', 'Gone', 'human', 1798519398390, 1);
INSERT INTO public.links VALUES ('rk6jmjx7cdyp', 1, 'b44cbd5ba1fd0b52', 'ae9289c1cf2a66b1317ebee3c4bc649b5fee3ef6003b51e41259c30a0db38bd9', 'owner', NULL, 'human', 1798519403773, 0);
INSERT INTO public.links VALUES ('rk6jmjx7cdyp', 1, '2c6a21f47e6bd268', 'd0cf3a65b1d7b7ffe9fb0293a6fad45467b82a65905a6e4e201194518911d0fa', 'editor', NULL, 'human', 1798519403773, 0);
INSERT INTO public.links VALUES ('s78qt5gnk4ss', 1, '714058d602148c31', 'c2315dc3d964627fc2d21ca9da5fbb604a340a8b8e7250b3312c2ea35813aeed', 'owner', NULL, 'human', 1798519404257, 0);
INSERT INTO public.links VALUES ('s78qt5gnk4ss', 4, 'edb7b53ef2dda2f4', 'e0e1b9d53b659da2cb18b6795b9b6dc97f7779cae5d105d562f0e78c10173b9c', 'editor', NULL, 'human', 1798519404257, 1);
INSERT INTO public.links VALUES ('smeiahk4bd35', 1, 'fc2d6d2d25b081d1', 'bc5df62d21a97a209febff605e8235add0f3a66ca14684889d0c376beef98622', 'owner', NULL, 'human', 1798519404597, 0);
INSERT INTO public.links VALUES ('smeiahk4bd35', 1, '66ea349f375be8ff', '38f826130f0e7650c0f2356e0d62b39c161020f407946006fae0f3c593eb6c52', 'editor', NULL, 'human', 1798519404597, 0);
INSERT INTO public.links VALUES ('hx46c87xhqp8', 1, '999fe27f44078c91', '9979b4e8a764a835042dc7195fb78fe42c14eea5583aeb50869f825c487507ec', 'owner', NULL, 'human', 1798519404951, 0);
INSERT INTO public.links VALUES ('hx46c87xhqp8', 1, 'c801df31a4b5b86a', '2f3c06f503386feb5ac402eea26f54cb7f090de4f9c25e195f8e58d20f7f357e', 'editor', NULL, 'human', 1798519404951, 0);
INSERT INTO public.links VALUES ('mrwjyyx2afvq', 1, '752dede1762d3e05', '560705963ce2ed4d12dc0c7d886923f318c8c9ea4e0d48d65a55c85a143b4380', 'owner', NULL, 'human', 1798519405340, 0);
INSERT INTO public.links VALUES ('mrwjyyx2afvq', 1, 'd13b4bde60a3da6c', '4f532c8de267cebed9336d487a5f23c1da9f2fe85fd9e5970ef72f7655491c79', 'editor', NULL, 'human', 1798519405340, 0);
INSERT INTO public.links VALUES ('c5nneagf38j9', 1, '1c8406e3ed11e1ce', '9d7fe097039a87bdd25b053cb25f85c11aa529da4f1419198dd9f85be4c92108', 'owner', NULL, 'human', 1798519405541, 0);
INSERT INTO public.links VALUES ('c5nneagf38j9', 1, 'cf85662a39c6565d', '2b572b98f3d0f4442ae4e20df2f7649bbc07ed51bb3b05397a7c7dd87ec74690', 'editor', NULL, 'human', 1798519405541, 0);
INSERT INTO public.links VALUES ('ximz8wtex3k3', 1, 'cb06194486cdd047', 'fe364bc50972b62f9e6ceb70fbbe52108a6fcd40cbb8256794a9da3719e037cd', 'owner', NULL, 'human', 1798519405690, 0);
INSERT INTO public.links VALUES ('ximz8wtex3k3', 1, '52c8640beba82127', 'f11cb754f10ca513897394dce2d1dbfbf7f782dd9d743c44f2ade28c6511a7b5', 'editor', NULL, 'human', 1798519405690, 0);
INSERT INTO public.links VALUES ('5csjb8jvvdn7', 1, '043c026799fa9d1f', 'b8b3b10e16476f736bb8e2e49204dc3e35e16a4f6804f8f14e74337caa62d893', 'owner', NULL, 'human', 1798519405840, 0);
INSERT INTO public.links VALUES ('5csjb8jvvdn7', 1, '1d1b973048c9405d', '37f838f76cbc4944a4008b19bc0d37af6a924019b311c5ecc6133066b2865baf', 'editor', NULL, 'human', 1798519405840, 0);
INSERT INTO public.links VALUES ('jw8rjiu6qnx3', 1, 'b338cb9ac40bc4bc', '573756067ce2d026dee9d89d6f81fdac6cd074a1068bbda2f65924310f908cf6', 'owner', NULL, 'human', 1798519406079, 0);
INSERT INTO public.links VALUES ('jw8rjiu6qnx3', 1, 'cd376ea126c240ca', 'b20c5290ebf650cc812e544cc9207e3bb20ccc50af0a99012c596cb5ccfccbd8', 'editor', NULL, 'human', 1798519406079, 0);
INSERT INTO public.links VALUES ('qdwv8dmr8kii', 1, '8df18eea8cf63d47', '090d8df928e7e783c211f10190ae478be6e43c432128babcf76da69a08c7ea66', 'owner', NULL, 'human', 1798519406216, 0);
INSERT INTO public.links VALUES ('qdwv8dmr8kii', 1, '7f69ebfd898e30a5', 'd5dec90dfcf4916bfc102fbc0b49c87a62f1fd0f186f67b0def2967ccec3d1f2', 'editor', NULL, 'human', 1798519406216, 0);
INSERT INTO public.links VALUES ('jxysm6e7ks4y', 1, '24ae61cbfc8965bc', 'ca69d8a9a03b2a4bc7c2e30b12b0b675f618cb22aaad0cba1aba7e6b3d1f6265', 'owner', NULL, 'human', 1798519406325, 0);
INSERT INTO public.links VALUES ('jxysm6e7ks4y', 1, 'd936f0edc95e78ee', '78e2e2be5af6dcfc4057e9c9199619c952b784d0158d99f1a6e4db6f8b566522', 'editor', NULL, 'human', 1798519406325, 0);
INSERT INTO public.log VALUES ('ximz8wtex3k3', 2, 1798519405794, '\x0101aea6a899d9c2f10900c4feb8e5b089dd870d0dfeb8e5b089dd870d0e0d74776f0a616e6420746872656501feb8e5b089dd870d010b03', 2978498874);
INSERT INTO public.log VALUES ('kmkaer2wyt6e', 4, 1798519397704, '\x', 4);
INSERT INTO public.log VALUES ('kmkaer2wyt6e', 5, 1798519397704, '\x', 5);
INSERT INTO public.log VALUES ('d2gznc6mind5', 4, 1798519397832, '\x0101afbbc5f1080084f3dbcfeadab3e80c0d074c617465722e0a00', 1185069068);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 1, 1798519397864, '\x', 1);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 2, 1798519397992, '\x', 2);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 3, 1798519398021, '\x', 3);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 4, 1798519398077, '\x', 4);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 5, 1798519398109, '\x', 5);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 6, 1798519398168, '\x', 6);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 7, 1798519398220, '\x', 7);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 8, 1798519398272, '\x', 8);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 9, 1798519398352, '\x', 9);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 10, 1798519398390, '\x', 10);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 11, 1798519398452, '\x', 11);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 12, 1798519398520, '\x', 12);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 13, 1798519398616, '\x', 13);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 14, 1798519398684, '\x', 14);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 15, 1798519398738, '\x', 15);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 16, 1798519398810, '\x', 16);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 17, 1798519398884, '\x', 17);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 18, 1798519398944, '\x', 18);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 19, 1798519399024, '\x', 19);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 20, 1798519399122, '\x', 20);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 21, 1798519399240, '\x', 21);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 22, 1798519399304, '\x', 22);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 23, 1798519399395, '\x', 23);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 24, 1798519399482, '\x', 24);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 25, 1798519399600, '\x', 25);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 26, 1798519399680, '\x0101e8dee9db8ab2a70e00c4a388e1e5f2de830150a388e1e5f2de8301510354574f01a388e1e5f2de8301014e03', 3897908051);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 27, 1798519399760, '\x', 27);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 28, 1798519399833, '\x', 28);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 29, 1798519399896, '\x', 29);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 30, 1798519399948, '\x', 30);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 31, 1798519400002, '\x0101e8dee9db8ab2a70e03c4a388e1e5f2de830160a388e1e5f2de830161042073697800', 2807273728);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 32, 1798519400069, '\x', 32);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 33, 1798519400126, '\x', 33);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 34, 1798519400211, '\x', 34);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 35, 1798519400288, '\x0001a388e1e5f2de830101640e', 2475758812);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 36, 1798519400385, '\x0101e8dee9db8ab2a70e07c4a388e1e5f2de830179a388e1e5f2de83017a042072656400', 1751211651);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 37, 1798519400528, '\x0101b79c99a6040084a388e1e5f2de83019901150a547970656420627920f09f99822068616e642e0a00', 2512851624);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 38, 1798519402789, '\x0101e8dee9db8ab2a70e0bc4a388e1e5f2de830105a388e1e5f2de83010606536368656d6501a388e1e5f2de8301010204', 1956675636);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 39, 1798519402867, '\x0101e8dee9db8ab2a70e11c4e8dee9db8ab2a70e10a388e1e5f2de83010604506c616e01e8dee9db8ab2a70e010b06', 3905034940);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 40, 1798519402993, '\x0101e8dee9db8ab2a70e15c4a388e1e5f2de83012da388e1e5f2de83012e067365636f6e6401a388e1e5f2de8301012905', 2388849546);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 41, 1798519403065, '\x', 41);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 42, 1798519403151, '\x0101e8dee9db8ab2a70e1bc4a388e1e5f2de830108a388e1e5f2de8301090b0a0a427920626c6f636b2e00', 3078875516);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 43, 1798519403199, '\x', 43);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 44, 1798519403401, '\x', 44);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 45, 1798519403594, '\x', 45);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 46, 1798519403648, '\x', 46);
INSERT INTO public.log VALUES ('mmk7aadza6ca', 47, 1798519403693, '\x', 47);
INSERT INTO public.log VALUES ('rk6jmjx7cdyp', 1, 1798519403773, '\x', 1);
INSERT INTO public.log VALUES ('rk6jmjx7cdyp', 2, 1798519403971, '\x', 2);
INSERT INTO public.log VALUES ('rk6jmjx7cdyp', 3, 1798519404037, '\x', 3);
INSERT INTO public.log VALUES ('rk6jmjx7cdyp', 4, 1798519404104, '\x', 4);
INSERT INTO public.log VALUES ('rk6jmjx7cdyp', 5, 1798519404145, '\x', 5);
INSERT INTO public.log VALUES ('rk6jmjx7cdyp', 6, 1798519404199, '\x', 6);
INSERT INTO public.log VALUES ('s78qt5gnk4ss', 1, 1798519404258, '\x', 1);
INSERT INTO public.log VALUES ('s78qt5gnk4ss', 2, 1798519404405, '\x', 2);
INSERT INTO public.log VALUES ('s78qt5gnk4ss', 3, 1798519404473, '\x', 3);
INSERT INTO public.log VALUES ('s78qt5gnk4ss', 4, 1798519404545, '\x', 4);
INSERT INTO public.log VALUES ('smeiahk4bd35', 4, 1798519404864, '\x', 4);
INSERT INTO public.log VALUES ('hx46c87xhqp8', 4, 1798519405239, '\x', 4);
INSERT INTO public.log VALUES ('hx46c87xhqp8', 5, 1798519405239, '\x', 5);
INSERT INTO public.log VALUES ('mrwjyyx2afvq', 1, 1798519405341, '\x', 1);
INSERT INTO public.log VALUES ('mrwjyyx2afvq', 2, 1798519405476, '\x0101fbe6c79aa0ca4900c4abc4d6ec90e6840811abc4d6ec90e68408120d74776f0a616e6420746872656501abc4d6ec90e68408010f03', 3808971098);
INSERT INTO public.log VALUES ('c5nneagf38j9', 1, 1798519405541, '\x', 1);
INSERT INTO public.log VALUES ('c5nneagf38j9', 2, 1798519405660, '\x0101c596c1839ef7800900c4f9b09f95979dee0b0ef9b09f95979dee0b0f0d74776f0a616e6420746872656501f9b09f95979dee0b010c03', 3389237758);
INSERT INTO public.log VALUES ('ximz8wtex3k3', 1, 1798519405691, '\x', 1);
INSERT INTO public.log VALUES ('5csjb8jvvdn7', 1, 1798519405841, '\x', 1);
INSERT INTO public.log VALUES ('5csjb8jvvdn7', 2, 1798519405981, '\x01019dbabfebff92df0400c48a90a2d6a198e30c078a90a2d6a198e30c080d74776f0a616e64207468726565018a90a2d6a198e30c010503', 816424215);
INSERT INTO public.log VALUES ('jw8rjiu6qnx3', 1, 1798519406079, '\x', 1);
INSERT INTO public.log VALUES ('qdwv8dmr8kii', 1, 1798519406217, '\x', 1);
INSERT INTO public.log VALUES ('jxysm6e7ks4y', 1, 1798519406325, '\x', 1);
INSERT INTO public.marks VALUES ('kmkaer2wyt6e', 4, '97f748ad191688e6', 0, '{"id":"97f748ad191688e6","kind":"comment","author":["Anonymous","human","7bf0556ac2c46d94"],"created_at":1798512191096,"quote":"damage","source":"damage","text":"Carried over","content":"","status":"pending","resolved":false,"replies":[],"anchor":["AION2uiI3q4CCgA=","AION2uiI3q4CD0E="]}');
INSERT INTO public.marks VALUES ('mmk7aadza6ca', 14, 'ef97c98d5f36ce80', 0, '{"id":"ef97c98d5f36ce80","kind":"comment","author":["Zo\u00eb","human","5d617ace2fabf33d"],"created_at":1798519398452,"quote":"\ud83d\udc69\u200d\ud83d\udc69\u200d\ud83d\udc67 on Friday","source":"\ud83d\udc69\u200d\ud83d\udc69\u200d\ud83d\udc67 on Friday","text":"Sure? \ud83e\udd14\nIt''s soon.","content":"","status":"pending","resolved":false,"replies":[[["ai:Writer","agent","37f9d386f8f85979"],"A reply \ud83d\udc4d",1798519398616],[["Ann","human","7a057533cd87e9af"],"A reply \ud83d\udc4d",1798519398684]],"anchor":["AKOI4eXy3oMBEAA=","AKOI4eXy3oMBIUE="]}');
INSERT INTO public.marks VALUES ('mmk7aadza6ca', 15, '7cfa478a577cc963', 0, '{"id":"7cfa478a577cc963","kind":"replace","author":["ai:Writer","agent","37f9d386f8f85979"],"created_at":1798519398520,"quote":"Alpha","source":"Alpha","text":"A reason","content":"\u00c5lpha","status":"pending","resolved":false,"replies":[[["Zo\u00eb","human","5d617ace2fabf33d"],"A reply \ud83d\udc4d",1798519398738]],"anchor":["AKOI4eXy3oMBMQA=","AKOI4eXy3oMBNUE="]}');
INSERT INTO public.marks VALUES ('mmk7aadza6ca', 16, 'e9a49bd29dc3b70c', 0, '{"id":"e9a49bd29dc3b70c","kind":"comment","author":["ai:Writer","agent","37f9d386f8f85979"],"created_at":1798519398810,"quote":"","source":"","text":"On the whole document","content":"","status":"pending","resolved":false,"replies":[],"anchor":null}');
INSERT INTO public.marks VALUES ('mmk7aadza6ca', 18, 'a30b32f86be4a0d8', 0, '{"id":"a30b32f86be4a0d8","kind":"comment","author":["Ann","human","7a057533cd87e9af"],"created_at":1798519398884,"quote":"","source":"","text":"Done","content":"","status":"pending","resolved":true,"replies":[],"anchor":null}');
INSERT INTO public.marks VALUES ('mmk7aadza6ca', 21, 'b31db9da0c086a16', 0, '{"id":"b31db9da0c086a16","kind":"comment","author":["Ann","human","7a057533cd87e9af"],"created_at":1798519399024,"quote":"caf\u00e9","source":"caf\u00e9","text":"Reopened","content":"","status":"pending","resolved":false,"replies":[],"anchor":["AKOI4eXy3oMBJAA=","AKOI4eXy3oMBJ0E="]}');
INSERT INTO public.marks VALUES ('mmk7aadza6ca', 23, '3107f4ead97a6752', 0, '{"id":"3107f4ead97a6752","kind":"insert","author":["Zo\u00eb","human","5d617ace2fabf33d"],"created_at":1798519399304,"quote":"gamma","source":"gamma","text":"","content":" rays","status":"pending","resolved":false,"replies":[],"anchor":["AKOI4eXy3oMBPAA=","AKOI4eXy3oMBQEE="]}');
INSERT INTO public.marks VALUES ('mmk7aadza6ca', 24, 'b4c56b8ec7b4def1', 0, '{"id":"b4c56b8ec7b4def1","kind":"delete","author":["Ann","human","7a057533cd87e9af"],"created_at":1798519399482,"quote":"delta","source":"delta","text":"","content":"","status":"pending","resolved":false,"replies":[],"anchor":["AKOI4eXy3oMBQgA=","AKOI4eXy3oMBRkE="]}');
INSERT INTO public.marks VALUES ('mmk7aadza6ca', 26, 'be1eed2f0b0d1ebc', 1, '{"id":"be1eed2f0b0d1ebc","kind":"replace","author":["ai:Writer","agent","37f9d386f8f85979"],"created_at":1798519399600,"quote":"two","source":"two","text":"","content":"TWO","status":"accepted","resolved":false,"replies":[],"anchor":["AKOI4eXy3oMBTgA=","AKOI4eXy3oMBUEE="]}');
INSERT INTO public.marks VALUES ('mmk7aadza6ca', 28, 'e65d9226d047f988', 1, '{"id":"e65d9226d047f988","kind":"replace","author":["ai:Writer","agent","37f9d386f8f85979"],"created_at":1798519399760,"quote":"three","source":"three","text":"","content":"THREE","status":"rejected","resolved":false,"replies":[],"anchor":["AKOI4eXy3oMBUgA=","AKOI4eXy3oMBVkE="]}');
INSERT INTO public.marks VALUES ('mmk7aadza6ca', 30, 'aafefb8cf3f25c49', 1, '{"id":"aafefb8cf3f25c49","kind":"replace","author":["ai:Writer","agent","37f9d386f8f85979"],"created_at":1798519399896,"quote":"four","source":"four","text":"","content":"FOUR","status":"rejected","resolved":false,"replies":[],"anchor":["AKOI4eXy3oMBWAA=","AKOI4eXy3oMBW0E="]}');
INSERT INTO public.marks VALUES ('mmk7aadza6ca', 31, '5d8ed80c16c6dde6', 1, '{"id":"5d8ed80c16c6dde6","kind":"insert","author":["ai:Writer","agent","37f9d386f8f85979"],"created_at":1798519400002,"quote":"five","source":"five","text":"","content":" six","status":"accepted","resolved":false,"replies":[],"anchor":["AKOI4eXy3oMBXQA=","AKOI4eXy3oMBYEE="]}');
INSERT INTO public.marks VALUES ('mmk7aadza6ca', 32, '5b1cbd2b2d82e1cb', 0, '{"id":"5b1cbd2b2d82e1cb","kind":"comment","author":["Zo\u00eb","human","5d617ace2fabf33d"],"created_at":1798519400069,"quote":"Doomed","source":"Doomed","text":"An orphan","content":"","status":"pending","resolved":false,"replies":[],"anchor":["AKOI4eXy3oMBZAA=","AKOI4eXy3oMBaUE="]}');
INSERT INTO public.marks VALUES ('mmk7aadza6ca', 33, '2d01867683146bce', 0, '{"id":"2d01867683146bce","kind":"delete","author":["Zo\u00eb","human","5d617ace2fabf33d"],"created_at":1798519400126,"quote":"words","source":"words","text":"","content":"","status":"pending","resolved":false,"replies":[],"anchor":["AKOI4eXy3oMBawA=","AKOI4eXy3oMBb0E="]}');
INSERT INTO public.marks VALUES ('mmk7aadza6ca', 34, '1c8af2d341e7cef3', 0, '{"id":"1c8af2d341e7cef3","kind":"replace","author":["Zo\u00eb","human","5d617ace2fabf33d"],"created_at":1798519400211,"quote":"Shifting sands","source":"Shifting sands","text":"","content":"Firm ground","status":"pending","resolved":false,"replies":[],"anchor":["AKOI4eXy3oMBcgA=","AKOI4eXy3oMBf0E="]}');
INSERT INTO public.marks VALUES ('mmk7aadza6ca', 41, 'd113d9a06d159b92', 0, '{"id":"d113d9a06d159b92","kind":"comment","author":["Zo\u00eb","human","5d617ace2fabf33d"],"created_at":1798519403065,"quote":"Legal","source":"Legal","text":"Only once","content":"","status":"pending","resolved":false,"replies":[],"anchor":["AKOI4eXy3oMBhgEA","AKOI4eXy3oMBigFB"]}');
INSERT INTO public.marks VALUES ('rk6jmjx7cdyp', 2, 'f740a8898f74f63d', 0, '{"id":"f740a8898f74f63d","kind":"comment","author":["Anonymous","human","b44cbd5ba1fd0b52"],"created_at":1798519403971,"quote":"Stays","source":"Stays","text":"On Stays","content":"","status":"pending","resolved":false,"replies":[],"anchor":["AKPYhNyF0YMEAAA=","AKPYhNyF0YMEBEE="]}');
INSERT INTO public.marks VALUES ('rk6jmjx7cdyp', 3, '38fba7578cd520ef', 0, '{"id":"38fba7578cd520ef","kind":"comment","author":["Anonymous","human","b44cbd5ba1fd0b52"],"created_at":1798519404037,"quote":"Goes","source":"Goes","text":"On Goes","content":"","status":"pending","resolved":false,"replies":[],"anchor":["AKPYhNyF0YMEDAA=","AKPYhNyF0YMED0E="]}');
INSERT INTO public.marks VALUES ('s78qt5gnk4ss', 2, '7454de7431e0c60b', 0, '{"id":"7454de7431e0c60b","kind":"comment","author":["Anonymous","human","714058d602148c31"],"created_at":1798519404405,"quote":"Stays","source":"Stays","text":"On Stays","content":"","status":"pending","resolved":false,"replies":[],"anchor":["AIjNy6eWtsIOAAA=","AIjNy6eWtsIOBEE="]}');
INSERT INTO public.marks VALUES ('s78qt5gnk4ss', 3, '89556590393bb92b', 0, '{"id":"89556590393bb92b","kind":"comment","author":["Anonymous","human","714058d602148c31"],"created_at":1798519404473,"quote":"Goes","source":"Goes","text":"On Goes","content":"","status":"pending","resolved":false,"replies":[],"anchor":["AIjNy6eWtsIODAA=","AIjNy6eWtsIOD0E="]}');
INSERT INTO public.marks VALUES ('hx46c87xhqp8', 4, '67b10e97295c4eb4', 0, '{"id":"67b10e97295c4eb4","kind":"comment","author":["Anonymous","human","999fe27f44078c91"],"created_at":1798519405090,"quote":"Stays","source":"Stays","text":"On Stays","content":"","status":"pending","resolved":false,"replies":[],"anchor":["AJ6klJ6K9LIPAAA=","AJ6klJ6K9LIPBEE="]}');
INSERT INTO public.marks VALUES ('hx46c87xhqp8', 4, 'd8572c1baea9b8c6', 0, '{"id":"d8572c1baea9b8c6","kind":"comment","author":["Anonymous","human","999fe27f44078c91"],"created_at":1798519405160,"quote":"Goes","source":"Goes","text":"On Goes","content":"","status":"pending","resolved":false,"replies":[],"anchor":["AQhtYXJrZG93bkE=","AQhtYXJrZG93bkE="]}');
INSERT INTO public.marks VALUES ('qdwv8dmr8kii', 1, '538e99ea278dfd64', 0, '{"id":"538e99ea278dfd64","kind":"replace","author":["Anonymous","human",""],"created_at":1798519406214,"quote":"red","source":"red","text":"","content":"brown","status":"pending","resolved":false,"replies":[],"anchor":["AKibk9Pyj7ADAgA=","AKibk9Pyj7ADBEE="]}');
INSERT INTO public.marks VALUES ('qdwv8dmr8kii', 1, '257aceb467445c9a', 0, '{"id":"257aceb467445c9a","kind":"comment","author":["Anonymous","human",""],"created_at":1798519406214,"quote":"fox","source":"fox","text":"Why?","content":"","status":"pending","resolved":false,"replies":[],"anchor":["AKibk9Pyj7ADBgA=","AKibk9Pyj7ADCEE="]}');
INSERT INTO public.meta VALUES ('schema', '1');
INSERT INTO public.meta VALUES ('signing_key', 'd7f4733a30c50f964f90b0af40d94eb7a58aecd69d3ef7e7cb0661fe751424c0');
INSERT INTO public.projections VALUES ('d2gznc6mind5', 3, 1798512191396, '\x785e0ba92c484dd153f04e2d2851f8307f468342496a45891e17006b1508cd', 2700001113);
INSERT INTO public.projections VALUES ('kmkaer2wyt6e', 4, 1798519397704, '\x785e734c2b492d5228c948554849cc4d4c4fd5e302003cd6060b', 3317381140);
INSERT INTO public.projections VALUES ('mmk7aadza6ca', 1, 1798519397864, '\x785e458d310ac2401045fb39c587b4923b0862252a7882d19d4d16363bb2190de972010b5b1b4bc939bc8927f0086e67f5dfe7f1f915f69113becfc7447468c3b9e07dfe4cb77fbca009eb1c1c8f0b9cd8bf67f8907bab8996f1dc328e628c86bb8ee1241a17b14b021b14d6661178bde4b2b94a312bd54e1c06cdaeaf511ebd85d4a0e7543a515561230d47a2ad62e09c39d958d30f1a0c3e04', 2755048733);
INSERT INTO public.projections VALUES ('rk6jmjx7cdyp', 1, 1798519403773, '\x785e0b2e49ac2c56c8482d4ad55370cf4f2d56482c4facd4e30200624e07bf', 2631620566);
INSERT INTO public.projections VALUES ('s78qt5gnk4ss', 1, 1798519404258, '\x785e0b2e49ac2c56c8482d4ad55370cf4f2d56482c4facd4e30200624e07bf', 2631620566);
INSERT INTO public.projections VALUES ('hx46c87xhqp8', 4, 1798519405239, '\x785e0b2e49ac2c56c8482d4ad5e302001d350411', 21259487);
INSERT INTO public.projections VALUES ('mrwjyyx2afvq', 1, 1798519405341, '\x785e535670c92fe6e2f2c9cc4b55f8307f4683427e5eaa1e17004ff80767', 3778168372);
INSERT INTO public.projections VALUES ('c5nneagf38j9', 1, 1798519405541, '\x785e73cb2c2a2ee1e5f2c9cc4b55c8cf4bd5e30ac9c82c4ae1f5492c2e01007a7108de', 2576089359);
INSERT INTO public.projections VALUES ('ximz8wtex3k3', 1, 1798519405691, '\x785e73cb2c2a2ee1f2c9cc4b55c8cf4bd5e302002f9c0535', 1412593048);
INSERT INTO public.projections VALUES ('5csjb8jvvdn7', 1, 1798519405841, '\x785ef3c9cc4b55c807e20ff36734e87101002f3005ea', 603392953);
INSERT INTO public.projections VALUES ('jw8rjiu6qnx3', 1, 1798519406079, '\x785e734e4c3bbc52e151d31a533d2e0023e50514', 2414441845);
INSERT INTO public.projections VALUES ('qdwv8dmr8kii', 1, 1798519406217, '\x785e7354284a4d5148cbafd0e3020014440342', 3862847315);
INSERT INTO public.projections VALUES ('jxysm6e7ks4y', 1, 1798519406325, '\x785ef3cf4b4ed5e30200072701be', 3016518780);
INSERT INTO public.receipts VALUES ('mmk7aadza6ca', '7c5f1d8801a84de79fb43f732a8150b0ae2703fcbb52eee88f905f78d24b1198', '7e26d08cb28e03f04b2a863d6e81422c97b066d3853543404447e26d986bc768', '{"results":[{}],"eventId":32,"revision":40,"updatedAt":"2026-12-29T04:43:22.993Z"}', 1798519402993);
INSERT INTO public.receipts VALUES ('mmk7aadza6ca', 'e5db99d83edff312d46fb19791470625cce4280daa02d15a4e89af626474c886', 'd5f62952746aa3581cbe40fe1e91e00f50f28bf45bfde79887224fe13e710b1b', '{"results":[{"markId":"d113d9a06d159b92","line":11}],"eventId":33,"revision":41,"updatedAt":"2026-12-29T04:43:23.065Z"}', 1798519403065);
INSERT INTO public.receipts VALUES ('mmk7aadza6ca', '5e0a18bf7f0daa2bc7ca89792547f975d0c961c74cd676e728d33687f19d1fcb', '05d76466a641adb8c0495d69d3a834910ba20122fa6f8a3b77798298b795abeb', '{"id":"9d1597d130eeb217","name":"Final","revision":41,"updatedAt":"2026-12-29T04:43:23.065Z"}', 1798519403100);
INSERT INTO public.receipts VALUES ('', '44ac40b3d970980e9dda548d9179688e1072d3c28dad053cc6614d45233400b1', 'db2c9f8df1a6b7c4e85b9a63520c3e0e3441cfd231086b0d0e4d5263eb5319b6', '{"slug":"jxysm6e7ks4y","docId":"0cee6f82-dcda-4619-8d88-e1adb5489ff2","createdAt":1798519406325,"links":["24ae61cbfc8965bc","d936f0edc95e78ee"]}', 1798519406325);
INSERT INTO public.set_aside VALUES ('kmkaer2wyt6e', 1, 1798512191025, '\x785e63629c337bc5d16b7dad1c0c2d7727cc38d1d0d0c0c120ec949a965f94aa509291aa9092989b989eaac7c508976564e4c84d2cca4ec92fcf63848b32323002006da41c0c', 3834072171, 'f8a6c0514566ba37', 'snapshots');
INSERT INTO public.set_aside VALUES ('kmkaer2wyt6e', 1, 1798512191025, '\x', 1, 'f8a6c0514566ba37', 'log');
INSERT INTO public.set_aside VALUES ('kmkaer2wyt6e', 2, 1798512191096, '\x', 2, 'f8a6c0514566ba37', 'log');
INSERT INTO public.set_aside VALUES ('kmkaer2wyt6e', 3, 1798512191150, '\x0101f2ae948fb6b9cb0d00c49c9ba8c5d68e8508059c9ba8c5d68e85080606447572696e67019c9ba8c5d68e8508010006', 0, 'f8a6c0514566ba37', 'log');
INSERT INTO public.set_aside VALUES ('kmkaer2wyt6e', 1, 1798512191025, '\x785e734a4dcb2f4a5528c948554849cc4d4c4fd5e302004402066c', 1727799419, 'f8a6c0514566ba37', 'projections');
INSERT INTO public.snapshots VALUES ('d2gznc6mind5', 3, 1798512191396, '\x785e6366fc7cfbfcab5b9b5ff030b4747d5b70a9a1a1818341c03bb5a044e1c3fc190d0a25a915257a5c8c702946468edcc4a2ec94fcf23c46a62fc77f9a331c84cbc14dfab088e50848eefd2216b8187b4865416a8a9e025813230350094c1f23032300e2a33fe9', 74684695);
INSERT INTO public.snapshots VALUES ('kmkaer2wyt6e', 4, 1798519397704, '\x785e6362ec3df1e56e73430307032323476e6251764a7e791e236373efad171df7d63131b4c0e5851cd34a528b144a32521552127313d353f5b8e09a191918015f9d1d11', 3666497300);
INSERT INTO public.snapshots VALUES ('mmk7aadza6ca', 1, 1798519397864, '\x785e458f3d8a02411484e76d24ef140593cadc41908d6457f0044fbbe70767baa5a775301b50c1c4c0d4c46003f11cde435030d86cd964d3ed48a3aae2a328ea8dbe6f7f9b55db7622a24e256eaa6c6388beb6b7c7ef7545d1fac94f1463588ac1cff1d0328ff26216ecfe7c6f772f39c11abcbb42c9b28b89a49733d2c2d53e61ee95b35c30d65e90495509942ebd04f069347c63e173a735523b77a1b3d081f4adadb442639daa1384c5d41726432d2664e638c6406752327f5834e29c18bf4cf8798922fa07830f565d', 2727139359);
INSERT INTO public.snapshots VALUES ('rk6jmjx7cdyp', 1, 1798519403773, '\x785e6362fcdddf38bda9a181838191912337b1283b25bf3c8f9171f18d963bad179b59185ae0f2e2c1258995c50a19a945a97a0aeef9a9c50a89e589957a5c701318191801ae0f1d0b', 1520707881);
INSERT INTO public.snapshots VALUES ('s78qt5gnk4ss', 1, 1798519404258, '\x785e6362ec387b7af9b46d87f8185ae67d3e34a7b9a18183413cb824b1b2582123b528554fc13d3fb55821b13cb1528f8b11ae8291912337b1283b25bf3c8f112ecac8c0080005431e20', 2406976722);
INSERT INTO public.snapshots VALUES ('hx46c87xhqp8', 4, 1798519405239, '\x785e63629cb764cabcae2f9bf8195a6eaffef9b3b1a181838127b824b1b2582123b528558f8b112eccc8c8919b58949d925f9ec708176564600400f7e41bcc', 1103192690);
INSERT INTO public.snapshots VALUES ('mrwjyyx2afvq', 1, 1798519405341, '\x785e63625c7de4da9b09cf5a38185abe1d9ff9a0b1a18183414c59c125bf988bcb27332f55e1c3fc190d0af979a97a5c8c70058c8c1cb98945d929f9e5798c70514606460011871ee6', 2522231118);
INSERT INTO public.snapshots VALUES ('c5nneagf38j9', 1, 1798519405541, '\x785e6362fcb961fed4e973df7133b43c9cf0e4677343030783b45b665171092f974f665eaa427e5eaa1e57484666510aaf4f627109235c152323476e6251764a7e791e235c9491811100a0b52087', 2256001117);
INSERT INTO public.snapshots VALUES ('ximz8wtex3k3', 1, 1798519405691, '\x785e6362fcb7e3e986cebbedbc0c2d7f1f4c6c6f6c68e0601070cb2c2a2ee1f2c9cc4b55c8cf4bd5e362844b313272e4261665a7e497e731c24519191801542c1bfd', 686613422);
INSERT INTO public.snapshots VALUES ('5csjb8jvvdn7', 1, 1798519405841, '\x785e6362ec9ab0e8dac2198f79185a566edc7dbbb1a1818381df27332f55211f883fcc9fd1a0c7c508976164e4c84d2cca4ec92fcf63848b323230020035751c17', 1575582206);
INSERT INTO public.snapshots VALUES ('jw8rjiu6qnx3', 1, 1798519406079, '\x785e63625cd37d765d63430307032323476e6251764a7e791e23e395f9971bae351831b4c0a5799c13d30eaf5478d4b4c6548f0bae8b918111007b111a18', 1142399928);
INSERT INTO public.snapshots VALUES ('qdwv8dmr8kii', 1, 1798519406217, '\x785e63626cf8dadcdfdcd0c0c1c0c8c8919b58949d925f9ec7c8b862f6e4cb9ffa373033b4c0e5b91d158a525314d2f22bf4b8e0ba18191801548a1859', 525432202);
INSERT INTO public.snapshots VALUES ('jxysm6e7ks4y', 1, 1798519406325, '\x785e6362dcdf7da3b7a1a181838191912337b1283b25bf3c8f9171f2f1532d0f67ed64656881cbb3f9e725a7ea71c1353032300200ee3e1743', 2337762013);
INSERT INTO public.versions VALUES ('d2gznc6mind5', '6effb9ea9f2b39f7', NULL, 1, 1798512190781, '["Anonymous"]', '\x785ef34e2d2851f8307f468342496a45891e17003b400679');
INSERT INTO public.versions VALUES ('kmkaer2wyt6e', 'cd90429054f7a58f', NULL, 1, 1798512191025, '["Anonymous"]', '\x785e734a4dcb2f4a5528c948554849cc4d4c4fd5e302004402066c');
INSERT INTO public.versions VALUES ('d2gznc6mind5', 'f80d92ce60de18e9', NULL, 3, 1798512191396, '["Anonymous"]', '\x785e0ba92c484dd153f04e2d2851f8307f468342496a45891e17006b1508cd');
INSERT INTO public.versions VALUES ('kmkaer2wyt6e', '430472ac661437b6', NULL, 4, 1798519397704, '["Anonymous"]', '\x785e734c2b492d5228c948554849cc4d4c4fd5e302003cd6060b');
INSERT INTO public.versions VALUES ('mmk7aadza6ca', 'fa711d0c10cd2098', NULL, 1, 1798519397864, '["Anonymous"]', '\x785e458d310ac2401045fb39c587b4923b0862252a7882d19d4d16363bb2190de972010b5b1b4bc939bc8927f0086e67f5dfe7f1f915f69113becfc7447468c3b9e07dfe4cb77fbca009eb1c1c8f0b9cd8bf67f8907bab8996f1dc328e628c86bb8ee1241a17b14b021b14d6661178bde4b2b94a312bd54e1c06cdaeaf511ebd85d4a0e7543a515561230d47a2ad62e09c39d958d30f1a0c3e04');
INSERT INTO public.versions VALUES ('mmk7aadza6ca', 'd4d68afc82d74597', NULL, 30, 1798519400002, '["ai:Writer"]', '\x785e458d310ac2401444fb7f8a81b4923b0862254650b0feba7f9385cd6ef8590de972010b5b1b4bc939bc8927f0086e67356f780c5360e739e0fb7c4c44fbc67519eff367bafde38518b05667785ce0ccf63dc33aed5349b4f45dc3384962d4dcb60c233e711655101c8e1552a322b0f1a27973956c5631b6623044357d89fc68930b357a0eb91315053652b327da460cacca218d25fd00fddd3da4');
INSERT INTO public.versions VALUES ('mmk7aadza6ca', '58ee2dfc8d992794', NULL, 34, 1798519400288, '["ai:Writer"]', '\x785e458d310ac2401444fb7f8a81b4923b0862254650b0feba7f9385cd6ed8dd18d3e50216b63696927378134fe011dcce6adef018a6c0ceb2c3f7f99888f68de932dee7cf74fbc70bde611d8ce2718133ebf70c6d424c25d1d2760de324895173db3294d8c459544e703856484d1081f67dc89b8b209a6bb62bef5b51187c50b1447ed5c9b81a915dee4445818dd46c89b61e0387c02e8d25fd00031a3f18');
INSERT INTO public.versions VALUES ('mmk7aadza6ca', 'b242ee70e670394a', NULL, 35, 1798519400385, '["Ann"]', '\x785e458db10dc2301444fb3fc5496e5176a0a142040924ea0ffe8e2d394e643b40ba2c40414b438932079b300123e08eea9eeee9740a5bcf01dfe76322da59d717bccf9fe9f68f17ba8055749ac7054e6cde338c8b2957444bdf5bc65132a3e1b66568f1998ba883607fa8916d1481e9865836674172d762cb8fc92e34481c742a8552584bc39e68d3e1c23172c863453f98683a23');
INSERT INTO public.versions VALUES ('mmk7aadza6ca', '0e0fa7c87469b3ba', 'Draft ✍️', 36, 1798519400456, '["ai:Writer"]', '\x785e458db10dc2301444fb3fc549695176a0a142040924ea0ffe4e2c394ef4ed00e9b200052d0d25ca1c6cc2048c803baa7bbaa7d315d87a0ef83e1f13d1ae717dc6fbfc996eff78a10b58a9333c2e7062fb9e619dc654122d7ddf308e921835b72dc3884f9c451504fb4385d4a8086c3768de9c05d15db3cd3f36b95043c520723031974581b5d4ec89361d2eacca218d25fd0089cb3b7e');
INSERT INTO public.versions VALUES ('mmk7aadza6ca', '2587bc38a1ba3d2c', NULL, 37, 1798519402667, '["Ann"]', '\x785e454ebb0dc23014ec3dc549695176a0a142040924ea17fc1c5b729cc8311f77113d052534942873b009133002afa3bad37d745760ed29e0fb7c8c4a6daceb85dea6cf78fdc30b5dc0223a4d79863d99f704e3e2904aa5e6beb7849a13a1a1b62568f689c4a80263bbab906c6486e90e513a47c6e0cee2ca8e492e3488ac3150d0838845812537e4955a7538518c1452167d9b7b49d5598edd2fb0922ed50fc1f54346');
INSERT INTO public.versions VALUES ('mmk7aadza6ca', '548c005c1c0de0b9', NULL, 38, 1798519402867, '["Gone"]', '\x785e454ebb0dc23014ec3dc549695176a0a142a44824ea97f839b6943891633eee227a0a4a682851e660132660045e4775a7fbe82e43d958ee19dfe76356aab46e147a5b3ef3f50f2f0c1e9be034a5151a32ef05c68529e64aadbbd1126a8e8496fa9ea0b98b2446e119d5be40b48119663804e91c19933b8b2b3b263adf22b0c6445e4f226619b6dc52a7d46ec08942201f93e8551a2555273976bfc04a3a573f51a74410');
INSERT INTO public.versions VALUES ('mmk7aadza6ca', 'b7481cc28ba0b7b4', NULL, 39, 1798519402993, '["Ann"]', '\x785e454ebb0dc23014ec3dc549695176a0a142040924ea17fc1c5b729cc8311f77113d052534942873b009133002afa3bad37d745760ed29e0fb7c8c4a6daceb85dea6cf78fdc30b5dc0223a4d79863d99f704e3e2904aa5e6beb7849a13a1a1b62568f689c4a80263bbab906c6486e90e513a47c6e0cee2ca8e492e3488ac3150d0838845812537e4955a7538518c1452167d9b7b49d5598edd2fb0922ed50fc1f54346');
INSERT INTO public.versions VALUES ('mmk7aadza6ca', '9d1597d130eeb217', 'Final', 41, 1798519403100, '["ai:Writer"]', '\x785e458e3d0ec2301483f79cc25257d43bb030218a4425e6d7e6a589d4a6551a7eb255ec0c8cb030a29e839b70028ec0db986cf9b36467d8b6e4f17d3e26a576d60d626ff367bafee585de63159ca6b4404de63d63e4baf73a576ad90e9650712434d47504cd6d2401856794fb02d1066698fe1060dc9131bab3501932d1f906813546f27a9430cbb0e6865aa5363d4e1402f998242fd320ad2ac9b3fb0556dab9fa0105e7439a');
INSERT INTO public.versions VALUES ('rk6jmjx7cdyp', '3a8e9fdd921f26b8', NULL, 1, 1798519403773, '["Anonymous"]', '\x785e0b2e49ac2c56c8482d4ad55370cf4f2d56482c4facd4e30200624e07bf');
INSERT INTO public.versions VALUES ('s78qt5gnk4ss', '3f30204e6f613830', NULL, 1, 1798519404258, '["Anonymous"]', '\x785e0b2e49ac2c56c8482d4ad55370cf4f2d56482c4facd4e30200624e07bf');
INSERT INTO public.versions VALUES ('hx46c87xhqp8', '1adb891878a4a802', NULL, 4, 1798519405239, '["Anonymous"]', '\x785e0b2e49ac2c56c8482d4ad5e302001d350411');
INSERT INTO public.versions VALUES ('mrwjyyx2afvq', '35b631a6e09aab13', NULL, 1, 1798519405341, '["Anonymous"]', '\x785e535670c92fe6e2f2c9cc4b55f8307f4683427e5eaa1e17004ff80767');
INSERT INTO public.versions VALUES ('c5nneagf38j9', '8ddb533d08a61c16', NULL, 1, 1798519405541, '["Anonymous"]', '\x785e73cb2c2a2ee1e5f2c9cc4b55c8cf4bd5e30ac9c82c4ae1f5492c2e01007a7108de');
INSERT INTO public.versions VALUES ('ximz8wtex3k3', '16c48e653c07a547', NULL, 1, 1798519405691, '["Anonymous"]', '\x785e73cb2c2a2ee1f2c9cc4b55c8cf4bd5e302002f9c0535');
INSERT INTO public.versions VALUES ('5csjb8jvvdn7', '9710160225165581', NULL, 1, 1798519405841, '["Anonymous"]', '\x785ef3c9cc4b55c807e20ff36734e87101002f3005ea');
INSERT INTO public.versions VALUES ('jw8rjiu6qnx3', '907ed5b348244294', NULL, 1, 1798519406079, '["Anonymous"]', '\x785e734e4c3bbc52e151d31a533d2e0023e50514');
INSERT INTO public.versions VALUES ('qdwv8dmr8kii', '0ab0393055edab93', NULL, 1, 1798519406217, '["Anonymous"]', '\x785e7354284a4d5148cbafd0e3020014440342');
INSERT INTO public.versions VALUES ('jxysm6e7ks4y', '6840ec7bdee9efff', NULL, 1, 1798519406325, '["Anonymous"]', '\x785ef3cf4b4ed5e30200072701be');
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

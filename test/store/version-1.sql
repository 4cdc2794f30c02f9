-- A store as schema version 1 left it. Every later release must open it, so it is never edited.
pragma application_id = 1936026991;
pragma user_version = 1;
create table semole_cache (key text primary key, size integer not null, used_at double precision not null, value blob not null);
create index semole_cache_by_use on semole_cache (used_at, size);
create table semole_pacing (host text primary key, due_at double precision not null, held_until double precision not null);
create table semole_health (key text primary key, document text not null);
insert into semole_cache values ('RelbOIEh45zs77_0Y2vngtMh2Vb8ZY3bh_-ead1bxUk', 163, 1700000000000, x'010203');
insert into semole_pacing values ('shop.test', 0, 9000000000000);
insert into semole_health values ('Product/shop', '{"runs":7}');

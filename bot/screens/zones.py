"""What time zones are called, and finding one by a city or a country."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from zoneinfo import ZoneInfo

from anyascii import anyascii
from babel.dates import get_timezone_name

from bot.screens.kit.language import ENGLISH, Language
from db.calendar import DEFAULT_ZONE

# Big cities after which no zone is named. Babel has only the cities that name one.
_OTHER_CITIES = {
    "Africa/Johannesburg": "Cape Town, Durban, Pretoria",
    "America/Chicago": "Austin, Dallas, Houston, Minneapolis, Nashville, New Orleans, San Antonio",
    "America/Denver": "Albuquerque, Salt Lake City",
    "America/Edmonton": "Calgary",
    "America/Los_Angeles": "Las Vegas, Portland, Sacramento, San Diego, San Francisco, Seattle",
    "America/Mexico_City": "Guadalajara, Puebla",
    "America/New_York": "Atlanta, Boston, Charlotte, Miami, New York City, NYC, Orlando, "
    "Philadelphia, Pittsburgh, Washington",
    "America/Sao_Paulo": "Belo Horizonte, Brasília, Curitiba, Porto Alegre, Rio de Janeiro",
    "America/Toronto": "Montréal, Ottawa, Québec",
    "Asia/Dubai": "Abu Dhabi",
    "Asia/Ho_Chi_Minh": "Hanoi",
    "Asia/Jerusalem": "Tel Aviv",
    "Asia/Karachi": "Islamabad, Lahore",
    "Asia/Kolkata": "Bangalore, Bengaluru, Chennai, Delhi, Hyderabad, Mumbai, New Delhi, Pune",
    "Asia/Shanghai": "Beijing, Chengdu, Guangzhou, Shenzhen, 北京, 广州, 成都, 深圳",
    "Asia/Tokyo": "Kyoto, Nagoya, Osaka, Sapporo, Yokohama, 京都, 名古屋, 大阪, 札幌, 横浜, 福岡",
    "Australia/Sydney": "Canberra",
    "Europe/Amsterdam": "Rotterdam",
    "Europe/Berlin": "Cologne, Frankfurt, Hamburg, Köln, München, Munich, Stuttgart",
    "Europe/Istanbul": "Ankara, Antalya, İzmir",
    "Europe/Kyiv": "Kharkiv, Kiev, Lviv",
    "Europe/Lisbon": "Porto",
    "Europe/London": "Birmingham, Edinburgh, Glasgow, Liverpool, Manchester",
    "Europe/Madrid": "Barcelona, Sevilla, Valencia",
    "Europe/Moscow": "Kazan, Saint Petersburg, St Petersburg, Казань, Санкт-Петербург",
    "Europe/Paris": "Lyon, Marseille, Toulouse",
    "Europe/Rome": "Milan, Milano, Naples, Napoli, Roma, Torino",
    "Europe/Warsaw": "Gdańsk, Kraków, Łódź, Poznań, Wrocław",
    "Europe/Zurich": "Bern, Geneva",
    "Pacific/Auckland": "Christchurch, Wellington",
}
_OTHER_COUNTRY_NAMES = {
    "AE": "UAE",
    "CZ": "Czech Republic",
    "GB": "Britain, England, Great Britain, Northern Ireland, Scotland, UK, Wales",
    "NL": "Holland",
    "TR": "Turkey",
    "US": "America, US, USA",
}
_ANY_RECENT_YEAR = 2026
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d\d??)(?::?(\d\d))?", re.ASCII)


class Place(NamedTuple):
    label: str
    key: str  # of its zone
    names: tuple[str, ...]  # folded; the label comes first
    times: tuple[str, ...]  # The names of its time, which other places share. They are folded too.
    rank: int  # Among equal matches the lowest leads, which is the zone with the most big cities.


def zone_name(lang: Language, zone: ZoneInfo) -> str:
    country = _countries().get(zone.key)
    return f"{lang.city(zone)}, {lang.country(country)}" if country else zone.key


def search(lang: Language, typed: str, now: float) -> list[Place]:
    """The places with a name in which a word begins so, or that have that offset now."""
    wanted = _folded(typed)
    if offset := _OFFSET.fullmatch("".join(anyascii(typed).lower().split())):
        sign, hours, minutes = offset.groups(0)
        ahead = timedelta(hours=int(f"{sign}{hours}"), minutes=int(f"{sign}{minutes}"))
        zones = (place for place in _places(lang) if "→" not in place.label)
        found = [
            p for p in zones if datetime.fromtimestamp(now, ZoneInfo(p.key)).utcoffset() == ahead
        ]
    else:
        found = [
            p
            for p in _places(lang)
            if any(f" {wanted}" in f" {name}" for name in p.names + p.times)
        ]
    return sorted(
        found,
        key=lambda p: (
            wanted not in p.names,
            wanted not in p.times,
            not p.names[0].startswith(wanted),
            p.rank,
        ),
    )


def named(lang: Language, typed: str) -> ZoneInfo | None:
    """For a suggestion that was picked, or a whole name that means only one zone."""
    wanted = _folded(typed)
    keys = {place.key for place in _places(lang) if wanted in place.names}
    return ZoneInfo(keys.pop()) if len(keys) == 1 else None


@cache
def _places(lang: Language) -> list[Place]:
    """Each can be found in the reader's language and in English."""

    def place(label: str, key: str, *names: str, times: Sequence[str] = (), rank: int = 0) -> Place:
        return Place(
            label,
            key,
            tuple(map(_folded, (label, *filter(None, names)))),
            tuple(map(_folded, times)),
            rank,
        )

    places = []
    for key, country in _countries().items():
        zone = ZoneInfo(key)
        label = zone_name(lang, zone)
        cities = lang.city(zone), ENGLISH.city(zone), key.rpartition("/")[2]
        countries = [lang.country(country), ENGLISH.country(country)]
        countries += _OTHER_COUNTRY_NAMES.get(country, "").split(", ")
        others = _OTHER_CITIES[key].split(", ") if key in _OTHER_CITIES else []
        times = _times_of(lang, zone)
        places.append(place(label, key, key, *cities, *countries, times=times, rank=-len(others)))
        places += [place(f"{city} → {label}", key, city) for city in others]
    return [place(DEFAULT_ZONE.key, DEFAULT_ZONE.key, "GMT", rank=-100), *sorted(places)]


def _times_of(lang: Language, zone: ZoneInfo) -> list[str]:
    """Such as "Eastern Time", "Eastern", "EST" and "EDT"."""
    english = get_timezone_name(zone, locale="en")
    seasons = (datetime(_ANY_RECENT_YEAR, month, 1, tzinfo=zone) for month in (1, 7))
    short = [name for at in seasons if (name := at.tzname() or "").isalpha() and name != "GMT"]
    return [
        get_timezone_name(zone, locale=lang.code),
        english,
        english.removesuffix(" Time"),
        *short,
    ]


@cache
def _countries() -> dict[str, str]:
    """The code of each zone's country. Zones that are mere offsets, or old names, have none."""
    table = (files("tzdata") / "zoneinfo" / "zone.tab").read_text("utf-8")
    rows = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
    return {key: country for country, _, key, *_ in rows}


def _folded(name: str) -> str:
    return " ".join(re.findall("[a-z0-9]+", anyascii(name).lower()))

from functools import cache
from zoneinfo import available_timezones

REGIONS = {
    *("Africa", "America", "Antarctica", "Arctic", "Asia", "Atlantic", "Australia", "Europe"),
    *("Indian", "Pacific", "UTC"),
}


@cache
def time_zone_choices(current: str = "UTC") -> list[tuple[str, str]]:
    """Places only. Older names such as Asia/Calcutta stay in, as browsers still report them."""
    names = sorted(name for name in available_timezones() if name.partition("/")[0] in REGIONS)
    kept = [] if current in names else [(current, "The zone that you have now")]
    return kept + [(name, name.replace("_", " ")) for name in names]

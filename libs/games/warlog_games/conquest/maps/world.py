"""The Earth."""

from warlog_games.conquest.maps.model import Bonus, Map, Territory

_REGIONS = (
    ("Boreal America", 5, "Yukon Nunavut Cascadia Prairies Labrador Greenland"),
    ("Middle America", 4, "Sierra Texas Appalachia Mexico Antilles"),
    ("South America", 4, "Orinoco Andes Amazonia Cerrado Pampas Patagonia"),
    ("Europe", 6, "Albion Fennoscandia Iberia Rhineland Baltic Balkans Volga"),
    ("Northern Africa", 4, "Maghreb Sahara Nile Guinea Horn"),
    ("Southern Africa", 3, "Congo Rift Kalahari Madagascar"),
    ("Western Asia", 3, "Anatolia Arabia Persia Steppe"),
    ("Northern Asia", 4, "Ob Taymyr Baikal Chukotka Amur"),
    ("Eastern Asia", 4, "Tibet Gobi Huabei Yangtze Japan"),
    ("Monsoon Asia", 4, "Indus Deccan Mekong Sunda Luzon"),
    ("Oceania", 3, "Papua Outback Murray Aotearoa"),
)
_BORDERS = """
Yukon Nunavut Cascadia Chukotka; Nunavut Cascadia Prairies Greenland;
Cascadia Prairies Sierra; Prairies Labrador Texas Sierra; Labrador Greenland Appalachia Albion;
Greenland Albion Fennoscandia; Sierra Texas Mexico; Texas Appalachia Mexico; Appalachia Antilles;
Mexico Antilles Orinoco; Antilles Orinoco; Orinoco Andes Amazonia; Andes Amazonia Pampas Patagonia;
Amazonia Cerrado Pampas; Cerrado Pampas Guinea; Pampas Patagonia; Patagonia Kalahari;
Albion Fennoscandia Rhineland Iberia; Fennoscandia Volga Baltic; Iberia Rhineland Maghreb;
Rhineland Baltic Balkans; Baltic Balkans Volga; Balkans Anatolia; Volga Anatolia Steppe Ob;
Maghreb Sahara Nile; Sahara Nile Guinea Congo; Nile Horn Congo Arabia; Guinea Congo;
Horn Rift Arabia; Congo Rift Kalahari; Rift Kalahari Madagascar; Kalahari Madagascar;
Madagascar Outback; Anatolia Arabia Persia; Arabia Persia; Persia Steppe Indus; Steppe Ob Tibet;
Ob Taymyr Baikal; Taymyr Baikal Chukotka; Baikal Amur Gobi; Chukotka Amur; Amur Huabei Japan;
Tibet Gobi Yangtze Indus; Gobi Huabei; Huabei Yangtze Japan; Yangtze Mekong Luzon; Japan Luzon;
Indus Deccan Mekong; Deccan Sunda; Mekong Sunda; Sunda Luzon Papua Outback; Luzon Papua;
Papua Murray Aotearoa; Outback Murray; Murray Aotearoa
"""


def world_map() -> Map:
    names = [name for _, _, members in _REGIONS for name in members.split()]
    ids = {name: number for number, name in enumerate(names, 1)}
    near: dict[str, set[int]] = {name: set() for name in names}
    for name, *others in map(str.split, _BORDERS.split(";")):
        for other in others:
            near[name].add(ids[other])
            near[other].add(ids[name])
    return Map(
        "World",
        tuple(Territory(ids[name], name, tuple(sorted(near[name]))) for name in names),
        tuple(
            Bonus(number, name, value, tuple(ids[member] for member in members.split()))
            for number, (name, value, members) in enumerate(_REGIONS, 1)
        ),
    )

"""The Saltmere: six invented nations round an inland sea, as a stats sheet."""

from collections.abc import Mapping
from functools import cache
from types import MappingProxyType

from warlog_games.nations.sheets.reading import read_world
from warlog_games.nations.state import World

_SHEET = """\
World,Day
The Saltmere,1

Nation,Size,Stability,Capital,ECO,Ships,Planes,Navy,Air force,Armor,Guns,Training,Experience
Korvath,huge,74,Korvgrad,40,15,120,3,6,6,6,5,5
Elmarch,medium,68,Elmstead,24,10,40,3,3,3,4,4,4
Neravia,large,71,Nerapol,32,25,60,4,4,5,4,4,6
Tessary,somewhat small,63,Tessa,18,5,20,2,2,3,3,5,3
Skerry Isles,medium,80,Highskerry,26,60,30,7,3,3,6,4,6
Dunmoor,small,52,Dunhold,14,0,0,1,1,2,3,3,4

Nation,Allies,Far from
Elmarch,Dunmoor,
Skerry Isles,,Korvath

Province,Owner,Neighbours,Coastal,Base
Korvgrad,Korvath,Ironfell; Greywold; Rimefield; Karst,no,yes
Ironfell,Korvath,Rimefield; Westmark,no,no
Rimefield,Korvath,Karst,no,no
Karst,Korvath,Eastwatch,no,no
Greywold,Korvath,Westmark; Eastwatch; Coldhaven,no,no
Westmark,Korvath,Coldhaven; Thornmarch; Alderford,no,yes
Eastwatch,Korvath,Coldhaven; Ashen Gap,no,no
Coldhaven,Korvath,Alderford,yes,no
Elmstead,Elmarch,Thornmarch; Alderford; Willowmouth; Hazel Downs,no,no
Thornmarch,Elmarch,Alderford; Hazel Downs,no,yes
Alderford,Elmarch,Willowmouth,yes,no
Willowmouth,Elmarch,Hazel Downs; Peatshore,yes,no
Hazel Downs,Elmarch,Blackfen,no,no
Nerapol,Neravia,Ashen Gap; Amber Coast; Sunvale; Red Mesa,no,no
Ashen Gap,Neravia,Amber Coast; Red Mesa,no,yes
Amber Coast,Neravia,Sunvale,yes,no
Red Mesa,Neravia,Dry Hills,no,no
Sunvale,Neravia,Dry Hills; Olivet; Port Lyra,yes,yes
Dry Hills,Neravia,Olivet,no,no
Tessa,Tessary,Olivet; Port Lyra; Marble Cape,no,no
Olivet,Tessary,Port Lyra,no,yes
Port Lyra,Tessary,Marble Cape,yes,no
Marble Cape,Tessary,Heathend,yes,no
Highskerry,Skerry Isles,Gullrock; Seal Sound; Far Light,yes,no
Gullrock,Skerry Isles,Seal Sound,yes,yes
Seal Sound,Skerry Isles,Far Light,yes,no
Far Light,Skerry Isles,,yes,no
Dunhold,Dunmoor,Blackfen; Peatshore; Heathend,no,no
Blackfen,Dunmoor,Peatshore,no,no
Peatshore,Dunmoor,Heathend,yes,no
Heathend,Dunmoor,,yes,yes
"""


@cache
def built_in_worlds() -> Mapping[str, World]:
    return MappingProxyType({"saltmere": read_world(_SHEET.encode(), None, {}).map})

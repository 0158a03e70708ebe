"""These rules for "triples" read every column of both cards. Only the first can be made quick."""

SUM_RULE = "first + second + third > previous.first + previous.second + previous.third"
HEAVY_RULE = "first * previous.first + second * previous.second + third * previous.third > 50"

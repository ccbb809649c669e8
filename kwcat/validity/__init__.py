"""Indices that judge a clustering, and ways to read a count off their curves."""

from kwcat.validity.curves import point_curves
from kwcat.validity.keywords import keyword_ch, keyword_sums, keyword_wb, keyword_xu
from kwcat.validity.knees import choose, l_method, second_difference
from kwcat.validity.points import (
    INDICES,
    ball_hall,
    bic,
    ch,
    dbi,
    dunn,
    hartigan,
    kl,
    s_dbw,
    sc,
    sci,
    ssb,
    ssw,
    wb,
    xie_beni,
    xu,
)
from kwcat.validity.stability import csai, csai_curve, csai_of_partitions

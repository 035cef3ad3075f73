"""Portuguese abbreviations, in lower case and without their full stop."""

TITLES = frozenset(
    """sr sra srs sras srta srtas dr dra drs dras drª srª prof profa profª profs profas eng enga
    engª arq adv exmo exma exmos exmas ilmo ilma ilmos ilmas revmo revma rev pe fr mons sto sta st
    mr mrs ms mme mlle des desa desemb dep sen ver gov pref pres rel min gen gal cel maj ten sgt
    cap alm brig cmte del emb me ma esp av al rod trav pça pç estr jd vl cf cfr vs v.g p.ex e.g i.e
    profº drº srº engº enf enfa enfª pr ir cb sd subten insp téc
    dom""".split()  # noqa: SIM905
)
"""They come before a name, and so never end a sentence unless they are also plain words."""

OTHERS = frozenset(
    """etc al cit op ibid id loc apud art arts inc incs par parág alín fl fls p pp pg pgs pág págs
    pag pags cap caps vol vols ed eds org orgs coord coords trad rev ampl atual reimp fig figs tab
    tabs eq eqs ref refs sec séc sécs n nº nos núm num no nr obs ex exs aprox máx max mín min méd
    med seg segs ss qtd qtde quant tel tels fax cel ram cx cód cod ap apt apto aptos bl conj cj qd
    lt and km ltda cia jr sr ind com assoc depto dept dpto univ fac inst lab hosp adm sup proc
    procs dec res port lei súm ac j julg publ doc docs pt vers v vv a.c d.c att atte ass p.s ps
    jan fev mar abr mai jun jul ago set out nov dez ter qua qui sex sáb sab dom hab hs hr hrs sp
    resp agrg edcl adi adpf dje dou apel agr
    spp var subsp temp conc dir esq obg ft pol un unid pç cfe conf s.d s.l s.n ph.d exa exas sa
    """.split()  # noqa: SIM905
)

ALSO_WORDS = frozenset(
    "atual com dez dom dou ex fax ir lei mar me no nos num par ter ver".split()  # noqa: SIM905
)
"""Those above that are plain words too. A pack cannot tell: tweets leave out the full stop."""

"""With no more rows than columns R has no inverse, and with few more it has a useless one."""

import numpy as np

from planches.plate import Axis, Check, Panel, Plate, Slider, Value, text

from ...charts.network import links
from ...maths.arrays import Matrix, Vector
from ...maths.inverse import gauss_jordan, partial_correlations
from ...maths.pca import pca
from ...maths.scaling import correlation
from ._genes import FEW, GENES, MANY, gene_network, simulate, true_links

SIZES = [6, 10, FEW, GENES, GENES + 1, 25, 30, 50, 100, 200, MANY]
THRESHOLD, FLOOR = 0.2, 1e-4


def spectrum(table: Matrix, *, by_rows: bool = False) -> Vector:
    """The p eigenvalues of R, exactly 0 past the rank."""
    found = pca(table, route="individuals" if by_rows else "variables").variances
    return np.pad(found, (0, GENES - len(found)))


def scree(eigenvalues: Value) -> Panel:
    axes = np.arange(1, GENES + 1)
    panel = Panel(
        "Les valeurs propres de R",
        "Vingt barres en échelle logarithmique. Tant que les patients ne sont pas plus nombreux "
        "que les gènes, les dernières manquent : ces valeurs propres sont nulles.",
        Axis(0.3, GENES + 0.7, "axe", ticks=[1, 5, 10, 15, 20], grid=False),
        Axis(FLOOR, 30, "λ, en échelle logarithmique", log=True, ticks=[1e-3, 0.01, 0.1, 1, 10]),
        height=308,
        table={"Axe": axes, "λ": eigenvalues},
    )
    null = eigenvalues == 0
    panel.bars(axes, np.maximum(eigenvalues, FLOOR), "variable")
    panel.text(np.where(null, axes, np.nan), FLOOR, "0", "pick", dy=-8, bold=True)
    said = np.where(null.sum() > 1, text("{} valeurs nulles", null.sum()), "1 valeur nulle")
    panel.text(GENES, 12, np.where(np.any(null), said, ""), "pick", align="right", bold=True)
    return panel


def plate() -> Plate:
    table, true = simulate(), true_links()
    samples = [table[:size] for size in SIZES]
    reduced = [gauss_jordan(correlation(sample)) for sample in samples]
    missing = np.full(len(true), np.nan)
    partials = np.array(
        [missing if r.singular else links(partial_correlations(r.inverse)) for r in reduced]
    )
    kept = np.abs(partials) >= THRESHOLD
    found, false = (kept & true).sum(axis=1), (kept & ~true).sum(axis=1)
    spectra = np.array([spectrum(sample) for sample in samples])
    ranks = np.array([r.rank for r in reduced])
    barely = SIZES.index(GENES + 1)

    n = Slider("n", "Patients n", SIZES, start=FEW)
    exists = n.pick(ranks) == GENES
    graph = gene_network(
        "Le réseau lu dans R⁻¹",
        "Vingt gènes en cercle. Sans inverse, aucun lien n’est tracé ; avec 21 patients, presque "
        "tous le sont ; avec des centaines, il ne reste guère que les vrais.",
        n.pick(np.where(kept, partials.round(2), 0)),
        "R n’a pas d’inverse",
    )
    tally = text("{} vrais, {} faux", n.pick(found), n.pick(false))
    return Plate(
        controls=[n],
        panels=[scree(n.pick(spectra)), graph],
        values={
            "genes": GENES,
            "few": FEW,
            "many": MANY,
            "pairs": len(true),
            "links": true.sum(),
            "threshold": THRESHOLD,
            "rank": n.pick(ranks),
            "smallest": n.pick(spectra[:, -1]),
            "gap": Check(n.pick(spectra), n.pick([spectrum(s, by_rows=True) for s in samples])),
            "tally": np.where(exists, tally, "aucun, faute d’inverse"),
            "barely": SIZES[barely],
            "barely_false": false[barely],
            "many_false": false[-1],
            "rank_is_bounded": np.array_equal(ranks, np.minimum(np.array(SIZES) - 1, GENES)),
            "barely_is_useless": false[barely] > 5 * true.sum(),
            "many_suffice": found[-1] == true.sum() and false[-1] <= 2,
        },
        data={"table": table, "sizes": SIZES, "true_links": true},
    )

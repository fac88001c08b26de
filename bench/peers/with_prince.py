"""`python -m bench.peers.with_prince TABLE JSON`: the tables of a PCA, with pandas and prince."""

import json
import sys
from pathlib import Path

import pandas as pd
import prince

if __name__ == "__main__":
    data = pd.read_csv(sys.argv[1], index_col=0)
    pca = prince.PCA(n_components=5, random_state=0).fit(data)
    tables = {
        "eigenvalues": pca.eigenvalues_,
        "percent": pca.percentage_of_variance_,
        "ind_coord": pca.row_coordinates(data).to_numpy(),
        "ind_cos2": pca.row_cosine_similarities(data).to_numpy(),
        "ind_contrib": pca.row_contributions_.to_numpy(),
        "var_coord": pca.column_coordinates_.to_numpy(),
        "var_cos2": pca.column_cosine_similarities_.to_numpy(),
        "var_contrib": pca.column_contributions_.to_numpy(),
    }
    names = {"rows": data.index.tolist(), "columns": data.columns.tolist()}
    result = names | {"pca": {key: values.tolist() for key, values in tables.items()}}
    Path(sys.argv[2]).write_text(json.dumps(result), "utf-8")

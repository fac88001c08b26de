// Every word that the script shows, says or writes into a file.

const WORDS = {
  labelled: (label, value) => `${label}\u00a0: ${value}`,
  moveWithArrows: (point) => `${point}\u00a0: déplacer avec les flèches`,
  follow: "Suivre le lien",
  copied: "Lien copié",
  toCopy: "Lien à copier",
  project: "Plein écran",
  leave: "Quitter le plein écran",
  otherPanels: "Voir aussi",
  firstRows: (count) => ` (${count} premières lignes, la suite dans le CSV)`,
  settings: "Réglages",
  readouts: "Résultats",
  aboutJson:
    "Cette clé décrit la planche telle qu’elle était à l’écran. Les autres clés du fichier sont les données " +
    "de départ, que lit « Refaire le calcul »\u00a0: elles ne suivent pas les réglages.",
};

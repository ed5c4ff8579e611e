build default linked_layers

{ x 1 } twig

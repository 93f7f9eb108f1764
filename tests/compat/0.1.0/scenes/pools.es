#define POOL randomhue
set colorpool POOL
6 * { x 1 color random } box

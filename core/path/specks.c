#include "core/path/specks.h"

// `radiance` is the most that it may differ from what is behind it.
static void note(Film *film, const Speck *speck, double radiance) {
    size_t column = (size_t)speck->x / TILE_SIDE, row = (size_t)speck->y / TILE_SIDE;
    Tile *tile = &film->tiles[row * (size_t)film->columns + column];
    tile->speck = float_max((float)lesser(speck->area * radiance * radiance, 1e30), tile->speck);
}

void specks_note(Film *film, const Moment *moment) {
    const Bands *bands = &moment->stage.bands;
    FOR_EACH_OF (const Speck, speck, bands->specks, 0, arrlenu(bands->specks))
        note(film, speck, moment->exposure);
    FOR_EACH_OF (const Glower, glower, moment->glow.glowers, 0, arrlenu(moment->glow.glowers)) {
        Speck speck;
        if (sight_finds_speck(&moment->stage.sight, &glower->outward, &speck))
            note(film, &speck, glower->radiance * moment->exposure);
    }
}

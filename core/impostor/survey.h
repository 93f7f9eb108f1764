// Casts rays through a row's parts from about one direction, and notes what they meet.
#pragma once

#include "core/impostor/parts.h"

typedef struct {
    int cell;
    float weight;       // the area that the ray stands for
    float stopped;      // the share of it
    float layers;       // the surfaces in its way, each counted by its alpha
    Vec3 origin;        // where it is nearest to the box's centre
    Vec3 direction;     // unit
    float enter, chord; // of the box
} SurveyRay;

// Where some of a ray was stopped.
typedef struct {
    uint32_t ray;
    float weight; // the area that was stopped
    float distance;
    const Part *part;
    // Of a part that is an impostor, which of its levels and what of that. Else the normal.
    uint32_t level;
    const Cell *shown;
    Vec3 normal;
} Sighting;

// The arrays are stb_ds arrays. Zeroed, it is empty.
typedef struct {
    SurveyRay *rays;
    Sighting *sightings;
} Survey;

// Replaces what the survey held. The same arguments give the same rays.
void survey_run(Survey *survey, const Stock *stock, const Opening *opening, int direction,
                int ray_count);
void survey_finish(Survey *survey);

// A line or a dot is a pixel wide however small it is, so a point could not stand for it.
#pragma once

#include "core/scene/table/table.h"

// Sets `never_point` of the rules that have only a few objects, with a line or a dot among them.
void hairlines_keep_open(Table *table);

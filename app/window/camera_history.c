#include "app/window/camera_history.h"

void places_finish(Places *places) {
    address_finish(&places->home.at);
    address_finish(&places->before.at);
    *places = (Places){0};
}

void places_leave(Places *places, Camera camera) {
    address_finish(&places->before.at);
    places->before = camera;
    places->has_before = true;
}

bool places_go_back(Places *places, const Document *document, Camera *camera, Error *err) {
    if (!places->has_before)
        return error_input(err, "the view has not jumped yet, so there is none to go back to");
    if (!document_has_call(document, &places->before.at))
        return error_input(err, "the view before the last jump is in a call that the scene lacks");
    Camera present = *camera;
    *camera = places->before;
    places->before = present;
    places->wandered = true;
    return true;
}

bool places_carry(Places *places, const Reload *reload, Camera *camera, bool *lost, Error *err) {
    bool away = places_is_away(places);
    *lost = false;
    if (away && document_has_call(reload->to, &places->home.at)) {
        places_leave(places, *camera);
        *camera = places->home;
        places->home = (Camera){0};
        return true;
    }
    Camera was = *camera;
    if (!address_copy(&was.at, &camera->at, err))
        return false;
    // A stand-in that nobody has moved is not worth keeping.
    if (document_carry_camera(reload->from, reload->to, reload->time, reload->prefer_world,
                              camera) ||
        (away && !places->wandered)) {
        address_finish(&was.at);
        return true;
    }
    if (away)
        places_leave(places, places->home);
    places->home = was;
    places->wandered = false;
    *lost = true;
    return true;
}

#include "core/path/denoiser.h"

#include <dlfcn.h>
#include <glib.h>
#include <omp.h>
#include <string.h>

static const char LIBRARY[] = "libOpenImageDenoise.so.2";
static const char THREAD_LIBRARY[] = "libtbb.so.12";

// What is used of OpenImageDenoise/oidn.h, so that the program builds without it.
enum { OIDN_DEVICE_TYPE_CPU = 1, OIDN_FORMAT_FLOAT3 = 3, OIDN_ERROR_NONE = 0 };
typedef struct OidnDevice OidnDevice;
typedef struct OidnFilter OidnFilter;

// clang-format off
#define OIDN_FUNCTIONS(X)                                                                          \
    X(OidnDevice *, NewDevice, int type)                                                           \
    X(void, SetDeviceBool, OidnDevice *, const char *name, bool value)                             \
    X(void, SetDeviceInt, OidnDevice *, const char *name, int value)                               \
    X(void, CommitDevice, OidnDevice *)                                                            \
    X(int, GetDeviceError, OidnDevice *, const char **message)                                     \
    X(void, ReleaseDevice, OidnDevice *)                                                           \
    X(OidnFilter *, NewFilter, OidnDevice *, const char *type)                                     \
    X(void, SetSharedFilterImage, OidnFilter *, const char *name, void *pixels, int format,        \
      size_t width, size_t height, size_t offset, size_t pixel_stride, size_t row_stride)          \
    X(void, SetFilterBool, OidnFilter *, const char *name, bool value)                             \
    X(void, CommitFilter, OidnFilter *)                                                            \
    X(void, ExecuteFilter, OidnFilter *)                                                           \
    X(void, ReleaseFilter, OidnFilter *)
// clang-format on

typedef struct {
#define DECLARE(result, name, ...) result (*(name))(__VA_ARGS__);
    OIDN_FUNCTIONS(DECLARE)
#undef DECLARE
} Oidn;

struct Denoiser {
    Oidn oidn;
    OidnDevice *device;
};

// The first that has the library, of where `tools/setup denoise` puts it and the active conda
// environment; NULL if neither has.
static char *find_folder(void) {
    g_autofree char *ours = g_build_filename(g_get_user_data_dir(), "thicket", "denoise", NULL);
    const char *prefixes[] = {ours, g_getenv("CONDA_PREFIX")};
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes) && prefixes[i] && *prefixes[i]; i++) {
        g_autofree char *file = g_build_filename(prefixes[i], "lib", LIBRARY, NULL);
        if (g_file_test(file, G_FILE_TEST_EXISTS))
            return g_path_get_dirname(file);
    }
    return NULL;
}

// With no folder, the loader searches. Nothing is closed again, since TBB's threads stay.
static void *open_in(const char *folder, const char *name) {
    g_autofree char *file = g_build_filename(folder ? folder : "", name, NULL);
    return dlopen(file, RTLD_NOW | RTLD_LOCAL);
}

static void *open_library(Error *err) {
    g_autofree char *folder = find_folder();
    // conda's TBB does not load beside an older libstdc++ that a driver has brought in. The
    // system's then stands in for it.
    if (folder && !open_in(folder, THREAD_LIBRARY))
        open_in(NULL, THREAD_LIBRARY);
    void *library = open_in(folder, LIBRARY);
    if (!library)
        error_machine(err,
                      "--denoise needs Open Image Denoise 2, which cannot be loaded (%s); run "
                      "'tools/setup denoise' in Thicket's source, or install conda-forge's "
                      "openimagedenoise in the active conda environment, or your system's package",
                      dlerror());
    return library;
}

static bool find_function(void *library, const char *name, void *pointer, Error *err) {
    void *function = dlsym(library, name);
    memcpy(pointer, &function, sizeof function);
    return function || error_machine(err, "cannot use Open Image Denoise: %s", dlerror());
}

static bool find_functions(Oidn *oidn, void *library, Error *err) {
#define FIND(result, name, ...) &&find_function(library, "oidn" #name, &oidn->name, err)
    return true OIDN_FUNCTIONS(FIND);
#undef FIND
}

// With no device, it tells why there is none.
static bool check(const Denoiser *denoiser, Error *err) {
    const char *message = NULL;
    int code = denoiser->oidn.GetDeviceError(denoiser->device, &message);
    return (denoiser->device && code == OIDN_ERROR_NONE) ||
           error_machine(err, "Open Image Denoise failed: %s",
                         message ? message : "no cause given");
}

static bool open_device(Denoiser *denoiser, Error *err) {
    const Oidn *oidn = &denoiser->oidn;
    denoiser->device = oidn->NewDevice(OIDN_DEVICE_TYPE_CPU);
    if (denoiser->device) {
        // It shares the machine as the path tracer does.
        oidn->SetDeviceInt(denoiser->device, "numThreads", omp_get_max_threads());
        oidn->SetDeviceBool(denoiser->device, "setAffinity", false);
        oidn->CommitDevice(denoiser->device);
    }
    return check(denoiser, err);
}

Denoiser *denoiser_create(Error *err) {
    Denoiser *denoiser = g_new0(Denoiser, 1);
    void *library = open_library(err);
    if (library && find_functions(&denoiser->oidn, library, err) && open_device(denoiser, err))
        return denoiser;
    denoiser_destroy(denoiser);
    return NULL;
}

void denoiser_destroy(Denoiser *denoiser) {
    if (denoiser && denoiser->device)
        denoiser->oidn.ReleaseDevice(denoiser->device);
    g_free(denoiser);
}

bool denoiser_run(Denoiser *denoiser, const NoisyPicture *picture, Error *err) {
    const Oidn *oidn = &denoiser->oidn;
    OidnFilter *filter = oidn->NewFilter(denoiser->device, "RT");
    if (!filter)
        return check(denoiser, err) && error_machine(err, "Open Image Denoise has no RT filter");
    const char *const names[] = {"color", "albedo", "normal", "output"};
    const float *images[] = {picture->light, picture->albedo, picture->normal, picture->light};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        oidn->SetSharedFilterImage(filter, names[i], (void *)images[i], OIDN_FORMAT_FLOAT3,
                                   (size_t)picture->width, (size_t)picture->height, 0, 0, 0);
    oidn->SetFilterBool(filter, "hdr", true);
    oidn->CommitFilter(filter);
    oidn->ExecuteFilter(filter);
    bool ok = check(denoiser, err);
    oidn->ReleaseFilter(filter);
    return ok;
}

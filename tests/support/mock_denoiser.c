// Stands in for Open Image Denoise. If it is called as its manual says, it turns a picture green.
// With MOCK_DENOISER_FAILS set, it fails with that message.
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { CPU_DEVICE = 1, FLOAT3 = 3, IMAGES = 4 };

// It serves as its own filter too.
typedef struct {
    const char *error;
    float *images[IMAGES];
    size_t pixels;
    bool hdr;
    int commits;
} Device;

static void require(Device *device, bool holds, const char *otherwise) {
    if (!holds && !device->error)
        device->error = otherwise;
}

Device *oidnNewDevice(int type) {
    return type == CPU_DEVICE ? calloc(1, sizeof(Device)) : NULL;
}

void oidnSetDeviceBool(Device *device, const char *name, bool value) {
    require(device, strcmp(name, "setAffinity") == 0 && !value, "unknown setting");
}

void oidnSetDeviceInt(Device *device, const char *name, int value) {
    require(device, strcmp(name, "numThreads") == 0 && value > 0, "unknown setting");
}

void oidnCommitDevice(Device *device) {
    device->commits = 1;
}

int oidnGetDeviceError(Device *device, const char **message) {
    *message = device ? device->error : "not the CPU";
    return *message != NULL;
}

void oidnReleaseDevice(Device *device) {
    free(device);
}

Device *oidnNewFilter(Device *device, const char *type) {
    require(device, device->commits == 1 && strcmp(type, "RT") == 0, "no such filter");
    return device;
}

void oidnSetSharedFilterImage(Device *filter, const char *name, void *pixels, int format,
                              size_t width, size_t height, size_t offset, size_t pixel_stride,
                              size_t row_stride) {
    static const char *const NAMES[IMAGES] = {"output", "color", "albedo", "normal"};
    require(filter, format == FLOAT3 && offset + pixel_stride + row_stride == 0, "not packed");
    filter->pixels = width * height;
    for (int i = 0; i < IMAGES; i++)
        if (strcmp(name, NAMES[i]) == 0)
            filter->images[i] = pixels;
}

void oidnSetFilterBool(Device *filter, const char *name, bool value) {
    filter->hdr = strcmp(name, "hdr") == 0 && value;
}

void oidnCommitFilter(Device *filter) {
    filter->commits++;
    for (int i = 0; i < IMAGES; i++)
        require(filter, filter->images[i], "an image is missing");
}

void oidnExecuteFilter(Device *filter) {
    const char *failure = getenv("MOCK_DENOISER_FAILS");
    require(filter, !failure, failure);
    require(filter, filter->hdr && filter->commits == 2, "not set up");
    for (size_t i = 0; !filter->error && i < 3 * filter->pixels; i++)
        filter->images[0][i] = i % 3 == 1 ? 0.5F : 0;
}

void oidnReleaseFilter(Device *filter) {
    *filter = (Device){.commits = 1};
}

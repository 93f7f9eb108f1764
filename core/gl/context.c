#include "core/gl/context.h"

#include <stdio.h>
#include <string.h>

#include <glad/gl.h>
#include <glib.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>

enum { MOST_DEVICES = 64, TEXT_SIZE = 512 };

struct Context {
    EGLDisplay display; // none where a window owns the context
    EGLContext handle;
    bool loaded;
    bool too_old; // a display opened, but its driver refused the version
    char driver[TEXT_SIZE];
    char debug_message[TEXT_SIZE]; // the first since context_check()
};

static void GLAD_API_PTR keep_debug_message(GLenum source, GLenum type, GLuint id, GLenum severity,
                                            GLsizei length, const GLchar *message,
                                            const void *user) {
    (void)source, (void)id, (void)severity, (void)length;
    Context *context = (Context *)user;
    bool fault = type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR ||
                 type == GL_DEBUG_TYPE_DEPRECATED_BEHAVIOR || type == GL_DEBUG_TYPE_PORTABILITY;
    if (fault && !context->debug_message[0])
        (void)snprintf(context->debug_message, sizeof context->debug_message, "%s", message);
}

static bool load_functions(Context *context, ContextLoader loader, Error *err) {
    if (!gladLoadGL(loader))
        return error_machine(err, "cannot load OpenGL 4.3 from the driver");
    (void)snprintf(context->driver, sizeof context->driver, "%s, OpenGL %s",
                   (const char *)glGetString(GL_RENDERER), (const char *)glGetString(GL_VERSION));
    if (!GLAD_GL_VERSION_4_3)
        return error_machine(err, "Thicket needs OpenGL 4.3, but the driver is %s",
                             context->driver);
    context->loaded = true;
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(keep_debug_message, context);
    return true;
}

static void close_display(Context *context) {
    eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (context->handle != EGL_NO_CONTEXT)
        eglDestroyContext(context->display, context->handle);
    eglTerminate(context->display);
    context->display = EGL_NO_DISPLAY;
    context->handle = EGL_NO_CONTEXT;
}

static bool open_display(Context *context, EGLenum platform, void *native) {
    static const EGLint CONFIG[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                    EGL_OPENGL_BIT, EGL_NONE};
    static const EGLint VERSION[] = {EGL_CONTEXT_MAJOR_VERSION,
                                     4,
                                     EGL_CONTEXT_MINOR_VERSION,
                                     3,
                                     EGL_CONTEXT_OPENGL_DEBUG,
                                     EGL_TRUE,
                                     EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(platform, native, NULL);
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL))
        return false;
    context->display = display;
    EGLConfig config = NULL;
    EGLint found = 0;
    if (eglBindAPI(EGL_OPENGL_API) && eglChooseConfig(display, CONFIG, &config, 1, &found) && found)
        context->handle = eglCreateContext(display, config, EGL_NO_CONTEXT, VERSION);
    if (context->handle != EGL_NO_CONTEXT &&
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->handle))
        return true;
    context->too_old = true;
    close_display(context);
    return false;
}

static int list_devices(EGLDeviceEXT devices[MOST_DEVICES]) {
    PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLint count = 0;
    return query && query(MOST_DEVICES, devices, &count) ? count : 0;
}

static bool is_software(EGLDeviceEXT device) {
    PFNEGLQUERYDEVICESTRINGEXTPROC query =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    const char *extensions = query ? query(device, EGL_EXTENSIONS) : NULL;
    return extensions && strstr(extensions, "EGL_MESA_device_software");
}

static bool open_best(Context *context, EGLDeviceEXT *devices, int count) {
    for (int software = 0; software < 2; software++)
        for (int i = 0; i < count; i++)
            if (is_software(devices[i]) == software &&
                open_display(context, EGL_PLATFORM_DEVICE_EXT, devices[i]))
                return true;
    return open_display(context, EGL_PLATFORM_SURFACELESS_MESA, NULL);
}

static bool open_device(Context *context, int device, Error *err) {
    EGLDeviceEXT devices[MOST_DEVICES];
    int count = list_devices(devices);
    if (count > 0 && device >= count)
        return error_input(err, "there is no device %d: this machine's are 0 to %d", device,
                           count - 1);
    if (device == CONTEXT_ANY_DEVICE
            ? open_best(context, devices, count)
            : count > 0 && open_display(context, EGL_PLATFORM_DEVICE_EXT, devices[device]))
        return true;
    if (context->too_old)
        return error_machine(err, "Thicket needs OpenGL 4.3, and the driver is older");
    return error_machine(err, "no OpenGL 4.3 driver was found through EGL; install your GPU's, or "
                              "Mesa's (libegl-mesa0 and libgl1-mesa-dri on Debian)");
}

Context *context_create(int device, Error *err) {
    Context *context = g_new0(Context, 1);
    if (open_device(context, device, err) && load_functions(context, eglGetProcAddress, err))
        return context;
    context_destroy(context);
    return NULL;
}

Context *context_adopt(ContextLoader loader, Error *err) {
    Context *context = g_new0(Context, 1);
    if (load_functions(context, loader, err))
        return context;
    context_destroy(context);
    return NULL;
}

void context_destroy(Context *context) {
    if (!context)
        return;
    if (context->loaded)
        glDebugMessageCallback(NULL, NULL);
    if (context->display != EGL_NO_DISPLAY) {
        close_display(context);
        eglReleaseThread();
    }
    g_free(context);
}

const char *context_driver(const Context *context) {
    return context->driver;
}

bool context_check(Context *context, Error *err) {
    GLenum code = glGetError();
    if (code == GL_NO_ERROR && !context->debug_message[0])
        return true;
    if (code == GL_OUT_OF_MEMORY)
        error_machine(err, "the GPU is out of memory");
    else
        error_machine(err, "OpenGL reports 0x%04x: %s", code, context->debug_message);
    context->debug_message[0] = '\0';
    return false;
}
